// Every size that a maker may need to change, in millimetres. Measure your modules, then print the test piece.

/* [Printer] */
wall = 2;
// Added on each side of anything that must fit inside something else.
fit = 0.2;
bolt_hole = 3.4;
// An M3 screw cuts its own thread in this.
pilot_hole = 2.6;
// And an M2 screw in this.
small_pilot_hole = 1.7;

/* [Body] */
torso_height = 56;
head_height = 44;
limb_height = 36;
trim_height = 1.6;
// The arch through which a lead passes from one piece to the next: width, height.
channel = [16, 18];

/* [Panel] */
// A 1.3 inch module. For a 0.96 inch one, start from [27.5, 27.8] and [21.74, 10.86].
panel_board = [35.4, 33.5];
panel_picture = [29.42, 14.7];
// How far the picture's centre lies from the board's, towards the pins.
panel_offset = 2;
// How far the row of pins lies from the picture's centre.
panel_pins = 13.25;
// Glass, board and soldered wires.
panel_depth = 8;
// From the glass to the station board: glass, panel's board, the plastic of its pins, and the socket.
panel_stack = 14;
// Shown round the picture, so that a player can read it from the side.
panel_margin = 1.5;

/* [Button, dial and piezo] */
button_barrel = 24;
button_nut = 30;
button_depth = 30;
dial_bush = 7;
dial_board = [32, 19, 12];
piezo_size = [14, 8];

/* [Boards] */
// The perfboard of the hand-wired build. The printed circuit boards' sizes are in pcbs.scad.
hub_board = [90, 70];
hub_holes = [85, 65];
standoff = 4;

/* [Tower and tray] */
tower_width = 50;
tower_depth = 62;
tower_height = 150;
baffle_reach = 30;
exit_height = 30;
beam_heights = [9, 20];
beam_lens = 3;
beam_body = [20, 10, 8];
tray_floor = [140, 100];
tray_height = 26;
camera_height = 200;
led_size = 5;

/* [Hidden] */
$fa = 10;
$fs = 1;
// Cuts overshoot by this, so that they leave no skin.
over = 0.01;
