"""The Pi's Wi-Fi: joining a network, or making one, with no keyboard."""
