// What the robot looks like from above. The torso is centred on the origin. Every other part starts at
// its joint and grows along y.

elbow = [0, 40, -52];
hip = [0, 0, 13];
neck = [0, 87, 0];
crown = [0, 122, 0];
ankle = along(hip, 132);
dial_spot = [0, -33, 0];
piezo_spot = [0, 26, 0];
// Cables leave by the robot's right side, next to the tower.
hatch = [-68, -28, 90];
// A full-size Pi's USB and network sockets stand in the other side.
port = [68, -25, -90];

function height(part) = part == "torso" ? torso_height : part == "head" || part == "hair" ? head_height : limb_height;
function flip(spot) = [-spot.x, spot.y, -spot[2]];
function sided(part, spot) = part == "right-leg" ? flip(spot) : spot;

// The panels of hair and limbs face outwards, towards the nearest player.
function panel_spot(part) =
    part == "torso" ? [0, 58, 0] :
    part == "head" ? [0, 94, 0] :
    part == "hair" ? [0, 30, 180] :
    part == "arm" ? along(elbow, 44, 180) :
    sided(part, along(hip, 58, 180));

// The station board's socket lies under the panel's pins, and its switch sets the button's place.
function station_spot(part) = along(panel_spot(part), panel_pins - socket(station_pcb, "OLED").y);
button_drop = -socket(station_pcb, "BUTTON").y;
function button_spot(part) = along(panel_spot(part), -button_drop);

// Where another part is bolted on, each pointing out through the wall.
function joints(part) =
    part == "torso" ? [neck, [80, 46, -90], [-80, 46, 90], [34, -87, 180], [-34, -87, 180]] :
    part == "head" ? [[0, 0, 180], crown] :
    [[0, 0, 180]];

function screws(part) =
    part == "torso" ? [[-62, 76], [62, 76], [58, -72], [-58, -72]] :
    part == "head" ? [[-48, 108], [48, 108], [-48, 24], [48, 24]] :
    part == "hair" ? [[-48, 20], [48, 20], [6, 104]] :
    part == "arm" ? [[-10, 40], along(along(elbow, 106, 90), 23), along(along(elbow, 106, -90), 23)] :
    [sided(part, along(hip, 26)), sided(part, along(hip, 124))];

module torso_outline() offset(10) offset(-10) both()
    polygon([[0, 87], [66, 87], [80, 76], [80, 18], [68, 4], [68, -74], [62, -87], [0, -87]]);

module head_outline() {
    translate([-21, 0]) square([42, 20]);
    translate([0, 66]) rounded([126, 112], 20);
    translate([0, 70]) rounded([142, 34], 5);
    translate([0, 70]) rounded([154, 16], 4);
}

module hair_outline() offset(2) offset(-2) polygon([
    [-48, 0], [48, 0], [72, 30], [54, 34], [76, 74], [44, 66], [54, 110], [23, 92], [12, 132],
    [-10, 99], [-36, 116], [-33, 76], [-66, 86], [-50, 44], [-72, 34],
]);

module arm_outline() {
    translate([-19, 0]) square([38, 40]);
    translate([0, 7]) rounded([50, 14], 3);
    at(elbow) {
        circle(d = 50);
        translate([0, 44]) rounded([56, 56], 9);
        translate([0, 60]) square([38, 40], center = true);
        offset(3) offset(-3) difference() {
            translate([0, 104]) scale([1, 1.1]) circle(d = 68);
            disc([0, 127], 24);
            translate([-7, 130]) square([14, 20]);
        }
    }
}

module leg_outline() intersection() {
    translate([-90, 0]) square(180);
    union() {
        translate([0, 7]) rounded([52, 14], 3);
        at(hip) {
            translate([-19, -10]) square([38, 100]);
            translate([0, 57]) rounded([58, 56], 10);
            polygon([[-21, 84], [21, 84], [27, 132], [-27, 132]]);
        }
    }
}

module handed(part) if (part == "right-leg") mirror([1, 0]) children(); else children();

module outline(part) {
    if (part == "torso") torso_outline();
    else if (part == "head") head_outline();
    else if (part == "hair") hair_outline();
    else if (part == "arm") arm_outline();
    else handed(part) leg_outline();
}

function smile(i) = [i * 9, 25 + i * i * 0.9];

module grin(width) stroke([for (i = [-3 : 3]) smile(i)], width);

// The piezo sounds through the gaps between the teeth.
module teeth() for (i = [-2.5 : 2.5]) translate(smile(i)) rotate(i * 11) square([2, 11], center = true);

module whites() { both() disc([37, 94], 28); difference() { grin(13.5); teeth(); } }

module pupils() for (x = [-35, 39]) difference() { disc([x, 92], 14); disc([x - 2.5, 95], 4); }

module ribs(rows, width) for (y = rows) translate([0, y]) rounded([width, 2.6], 1.2);

module heart() offset(3) offset(-3) translate([0, -4]) rotate(45) {
    square(36, center = true);
    disc([18, 0], 36);
    disc([0, 18], 36);
}

// Flat ornaments in a second colour, glued to a face.
module trim_outline(part) difference() {
    union() {
        if (part == "head") {
            translate([0, 94]) rounded([112, 38], 18);
            grin(19);
        } else at(panel_spot(part)) rounded(part == "torso" ? [104, 40] : [48, 35], 7);
        if (part == "torso") {
            at(button_spot(part)) translate([0, 1]) scale(0.78) heart();
            at(dial_spot) for (turn = [0 : 30 : 330]) rotate(turn) stroke([[0, 0], [18, 0]], 5);
            at(dial_spot) circle(d = 33);
            translate([0, -70]) { rounded([120, 11], 2); rounded([30, 22], 5); }
        }
        if (part == "arm") { ribs([18, 23], 32); at(elbow) translate([-1, 1]) circle(d = 20, $fn = 6); }
        if (part == "left-leg" || part == "right-leg") handed(part) at(hip) ribs([20, 25], 32);
    }
    at(panel_spot(part)) rounded(panel_picture + [12, 12], 3);
    at(button_spot(part)) circle(d = button_nut + 1);
    if (part == "head") teeth();
    if (part == "torso") {
        at(dial_spot) circle(d = 16);
        translate([0, -70]) rounded([18, 10], 2);
        both() for (y = [-9, 0, 9]) translate([36, 58 + y]) rounded([18, 4], 1.9);
    }
}
