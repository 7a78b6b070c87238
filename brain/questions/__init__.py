"""The questions of village life. Each module has one or two whole: the prompt, the answer's meaning, and `baseline`."""
