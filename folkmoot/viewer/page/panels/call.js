// Exactly what a model was sent, and what it answered.

import { go, h } from '../dom.js'
import { ask, isVeiled } from '../known.js'
import { dollars } from '../words.js'
import { facts, fold, nothing } from './parts.js'

/** @type {Panel} */
export const call = {
  key: (view) => [view.call],

  async render(view) {
    const back = go('back', { call: '' }, 'Back')
    if (isVeiled()) return [back, nothing('Prompts are hidden with the roles.')]
    const [who, purpose, ordinal] = view.call.split('/')
    /** @type {Call} */
    const made = await ask('call', { who, purpose, ordinal })
    /** @param {string} title @param {string | null} text */
    const verbatim = (title, text, open = true) => text !== null && fold(title, h('pre', {}, text), { open })
    return [
      back,
      facts([
        ['model', made.model],
        ['tokens', `${made.tokens_in} in, ${made.tokens_out} out`],
        ['cost', dollars(made.cost_usd)],
      ]),
      made.answer
        ? verbatim('Answer', JSON.stringify(JSON.parse(made.answer), null, 1))
        : nothing('No valid answer came.'),
      made.faults.map(({ text, detail, reply }) =>
        h(
          'section.fault',
          {},
          h('p', {}, text),
          detail && h('p.note', {}, detail),
          reply !== null && (reply ? h('pre', {}, reply) : nothing('The reply was empty.')),
        ),
      ),
      verbatim('Thinking', made.thinking, false),
      verbatim('System text', made.system, false),
      verbatim('Schema of a valid answer', made.schema && JSON.stringify(made.schema, null, 1), false),
      made.picture && h('img', { src: `data:image/png;base64,${made.picture}`, alt: 'The picture that was sent' }),
      made.prompt === null ? nothing('The run does not hold the prompt.') : verbatim('Prompt', made.prompt),
    ]
  },
}
