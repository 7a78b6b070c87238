// Parts of the pinned packages that ship without types.
declare module 'flying-squid/src/*'
declare module 'mineflayer/lib/*'
declare module 'mineflayer-pathfinder/lib/*'
