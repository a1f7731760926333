"""MicroPython for a Pico W with one OLED. It starts at main.py, and reads display.json and notices.bin."""
