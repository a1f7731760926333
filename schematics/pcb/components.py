"""The boards' parts. Prices are estimates in US dollars. docs/boards.md says how far each number was confirmed."""

from schematics.pcb.model import Component

_RESISTORS = {
    150: ("1500", "C22808"),
    220: ("2200", "C22962"),
    1000: ("1001", "C21190"),
    6800: ("6801", "C23212"),
    10_000: ("1002", "C25804"),
}
_XH_SOCKETS = {3: "C144394", 4: "C144395", 5: "C157991", 7: "C144398"}


def resistor(ohms: int) -> Component:
    value = f"{ohms / 1000:g}k" if ohms >= 1000 else str(ohms)
    code, lcsc = _RESISTORS[ohms]
    return Component(
        *(value, f"Resistor, {value} ohm, 1%, 0603", "Device:R", "Resistor_SMD:R_0603_1608Metric"),
        *("UNI-ROYAL", f"0603WAF{code}T5E", lcsc),
        dollars=0.01,
        height=0.6,
        ohms=ohms,
    )


def xh_socket(ways: int) -> Component:
    return Component(
        *(f"XH {ways}", f"JST XH socket, {ways} ways, upright", f"Connector_Generic:Conn_01x{ways:02}"),
        f"Connector_JST:JST_XH_B{ways}B-XH-A_1x{ways:02}_P2.50mm_Vertical",
        *("JST", f"B{ways}B-XH-A(LF)(SN)", _XH_SOCKETS[ways]),
        dollars=0.15,
        height=16,
        setup_fee=True,
    )


def pin_socket(ways: int) -> Component:
    return Component(
        *(f"Socket 1x{ways}", f"Pin socket, 1 x {ways}, 2.54 mm, 8.5 mm tall", f"Connector_Generic:Conn_01x{ways:02}"),
        f"Connector_PinSocket_2.54mm:PinSocket_1x{ways:02}_P2.54mm_Vertical",
        *("XFCN", f"PM254V-11-{ways:02}-H85", {4: "C541851", 20: "C46595982"}[ways]),
        dollars=0.05 + 0.01 * ways,
        height=8.5,
        setup_fee=True,
    )


def wire_pads(count: int) -> Component:
    """Holes for a sensor's own wires, so nothing to buy."""
    footprint = f"Connector_PinHeader_2.54mm:PinHeader_1x{count:02}_P2.54mm_Vertical"
    return Component("Wires", "Holes for wires", f"Connector_Generic:Conn_01x{count:02}", footprint, height=6)


HOLE = Component("M2", "Screw hole", "Mechanical:MountingHole", "MountingHole:MountingHole_2.7mm_M2.5")
SIDE_SOCKET = Component(
    *("XH 7", "JST XH socket, 7 ways, side entry", "Connector_Generic:Conn_01x07"),
    *("Connector_JST:JST_XH_S7B-XH-A_1x07_P2.50mm_Horizontal", "JST", "S7B-XH-A(LF)(SN)"),
    dollars=0.2,
    height=6.1,
    setup_fee=True,
)
PI_HEADER = Component(
    *("Raspberry Pi", "Box header, 2 x 20, 2.54 mm", "Connector_Generic:Conn_02x20_Odd_Even"),
    *("Connector_IDC:IDC-Header_2x20_P2.54mm_Vertical", "Wurth Elektronik", "61204021621"),
    dollars=1,
    height=17,
    setup_fee=True,
)
JUMPER_PINS = Component(
    *("2x2", "Pin header, 2 x 2, 2.54 mm", "Connector_Generic:Conn_02x02_Odd_Even"),
    *("Connector_PinHeader_2.54mm:PinHeader_2x02_P2.54mm_Vertical", "XFCN", "PZ254V-12-4P", "C492419"),
    dollars=0.04,
    height=9,
    setup_fee=True,
)
MULTIPLEXER = Component(
    *("TCA9548A", "I2C multiplexer, 8 channels", "Interface_Expansion:TCA9548APWR"),
    *("Package_SO:TSSOP-24_4.4x7.8mm_P0.65mm", "Texas Instruments", "TCA9548APWR", "C130026"),
    dollars=0.9,
    height=1.2,
    setup_fee=True,
)
LAMP_DRIVER = Component(
    *("ULN2003A", "Darlington array", "Transistor_Array:ULN2003A"),
    *("Package_SO:SOIC-16_3.9x9.9mm_P1.27mm", "Texas Instruments", "ULN2003ADR", "C7512"),
    dollars=0.2,
    height=1.75,
)
REGULATOR = Component(
    *("AMS1117-3.3", "Regulator, 3.3 V", "Regulator_Linear:AMS1117-3.3"),
    *("Package_TO_SOT_SMD:SOT-223-3_TabPin2", "Advanced Monolithic Systems", "AMS1117-3.3", "C6186"),
    dollars=0.2,
    height=1.8,
)
FUSE = Component(
    *("1.1A", "Resettable fuse, holds 1.1 A", "Device:Polyfuse", "Fuse:Fuse_1812_4532Metric"),
    *("Littelfuse", "1812L110/16DR", "C142746"),
    dollars=0.15,
    height=1.3,
    setup_fee=True,
)
TRANSISTOR = Component(
    *("AO3400A", "N-channel MOSFET", "Transistor_FET:AO3400A", "Package_TO_SOT_SMD:SOT-23"),
    *("Alpha & Omega", "AO3400A", "C20917"),
    dollars=0.08,
    height=1.3,
)
DIODE = Component(
    *("SS34", "Schottky diode, 3 A", "Device:D_Schottky", "Diode_SMD:D_SMA", "MDD", "SS34", "C8678"),
    dollars=0.04,
    height=2.5,
)
DECOUPLING = Component(
    *("100n", "Capacitor, 100 nF, X7R, 0603", "Device:C", "Capacitor_SMD:C_0603_1608Metric"),
    *("Yageo", "CC0603KRX7R9BB104", "C14663"),
    dollars=0.01,
    height=0.9,
)
RESERVOIR = Component(
    *("10u", "Capacitor, 10 uF, 25 V, X5R, 0805", "Device:C", "Capacitor_SMD:C_0805_2012Metric"),
    *("Samsung", "CL21A106KAYNNNE", "C15850"),
    dollars=0.03,
    height=1.4,
)
TANTALUM = Component(
    *("100u", "Tantalum capacitor, 100 uF, 6.3 V", "Device:C_Polarized"),
    *("Capacitor_Tantalum_SMD:CP_EIA-3528-21_Kemet-B", "Kyocera AVX", "TAJB107K006RNJ", "C16133"),
    dollars=0.25,
    height=2.1,
)
SMALL_LED = Component(
    *("white", "White LED, 0805", "Device:LED", "LED_SMD:LED_0805_2012Metric", "Kento", "KT-0805W", "C34499"),
    dollars=0.02,
    height=1,
)
TRAY_LED = Component(
    *("white", "White LED, 5 mm", "Device:LED", "LED_THT:LED_D5.0mm", "Cree", "C535A-WJN"),
    dollars=0.25,
    height=8.7,
    diameter=5,
)
PIEZO = Component(
    *("piezo", "Passive piezo sounder", "Device:Buzzer", "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm"),
    *("TDK", "PS1240P02BT", "C76871"),
    dollars=0.3,
    height=6.5,
    diameter=12.2,
    setup_fee=True,
)
SWITCH = Component(
    *("12 x 12 x 4.3", "Tactile switch, 12 mm square, 4.3 mm tall, surface mount", "Switch:SW_Push"),
    *("Button_Switch_SMD:SW_Push_1P1T_NO_CK_PTS125Sx43PSMTR", "C&K", "PTS125SM43SMTR2 LFS"),
    dollars=0.3,
    height=4.3,
    setup_fee=True,
)
ENCODER = Component(
    *("PEC11R", "Rotary encoder with push switch and nut, 24 pulses and 24 detents", "Device:RotaryEncoder_Switch"),
    *("Rotary_Encoder:RotaryEncoder_Alps_EC11E-Switch_Vertical_H20mm", "Bourns", "PEC11R-4220F-S0024"),
    dollars=2.7,
    height=6.5,
)
