"""The built-in world: a deterministic simulation of the parts of Minecraft that villagers use."""
