"""What a villager can choose. An action is one record here, and one skill of the same name in `body_bridge.skills`."""
