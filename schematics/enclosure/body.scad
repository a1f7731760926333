// Turns the figure's outlines into shells, which print face down, and the bases that close them.

window = panel_picture + 2 * [panel_margin, panel_margin];
joint_bolts = [[-12, 25], [12, 25]];
// Far enough apart that each has its own posts.
hub_spot = [0, 48.6, 0];
main_spot = [0, 45.5, 0];
// A Pi's header is in line with the main board's, so that the ribbon lies flat.
pi_spot = [23, -25, 0];
pico_spot = [-34, -28, 0];

function board_spot(board) = board == "pico" ? pico_spot : pi_spot;
function board_holes(board) =
    board == "pico" ? corners([47, 11.4]) :
    [for (x = [-39, 19], y = [24.5, board == "zero" ? 1.5 : -24.5]) [x, y]];

// Openings in the base under a Pi's card and under the plugs along its edge: left, bottom, width, height.
function base_openings(board) =
    board == "pico" ? [] :
    board == "zero" ? [[-70, 1, 26, 24], [-35, -30, 53, 26]] : [[-70, -12, 26, 24], [-38, -55, 57, 26]];

module face_holes(part) {
    at(button_spot(part)) hole(button_barrel + 2 * fit);
    if (part == "torso") at(dial_spot) hole(dial_bush + 2 * fit);
    if (part == "head") teeth();
}

module bevelled_window(top) hull() {
    slab(top - wall - over, top - wall + 0.4) square(window, center = true);
    slab(top, top + over) square(window + 2 * [wall - 0.4, wall - 0.4], center = true);
}

// Open on the side of the pins, where the wires leave.
module panel_fence() translate([0, -panel_offset]) difference() {
    square(panel_board + 2 * [fit + 1.2, fit + 1.2], center = true);
    square(panel_board + 2 * [fit, fit], center = true);
    translate([0, panel_board.y / 2]) square([14, 8], center = true);
}

module through_wall() rotate([90, 0, 0]) slab(-1, wall + 1) children();

module bolt_holes(diameter) for (bolt = joint_bolts) translate(bolt) circle(d = diameter, $fn = 12);

// Open at the bottom, so that a lead can be laid in with its plug on.
module arch(size) translate([-size.x / 2, -1]) square(size + [0, 1]);

module shell(part) {
    top = height(part);
    difference() {
        union() {
            difference() {
                slab(0, top) difference() { outline(part); face_holes(part); }
                slab(-1, top - wall) offset(-wall) outline(part);
            }
            slab(top - wall - 4, top - wall + over) at(panel_spot(part)) panel_fence();
            slab(top - wall - panel_stack, top - wall + over) at(station_spot(part)) posts(pcb_holes(station_pcb));
            slab(wall, top - wall + over) for (screw = screws(part)) translate([screw.x, screw.y])
                difference() { circle(d = 7.5, $fn = 12); circle(d = pilot_hole, $fn = 8); }
        }
        at(panel_spot(part)) bevelled_window(top);
        for (joint = joints(part)) at(joint) through_wall() { arch(channel); bolt_holes(bolt_hole); }
        if (part == "torso") at(hatch) through_wall() arch([64, 20]);
        if (part == "torso") at(port) through_wall() arch([56, 25]);
        if (part == "left-leg" || part == "right-leg")
            at(sided(part, ankle)) through_wall() bolt_holes(bolt_hole);
    }
}

module base_outline(part) difference() {
    // Shrinking further and growing back drops the slivers inside spikes and claws.
    offset(1.5) offset(-wall - fit - 1.5) outline(part);
    for (screw = screws(part)) translate([screw.x, screw.y]) circle(d = bolt_hole, $fn = 12);
    // A cable tie through these takes the strain off the lead.
    if (part != "torso") both() translate([5, 14]) square([2, 5], center = true);
    else for (x = [-44 : 8 : -20]) translate([x, -62]) square([3, 26], center = true);
}

module base(part) slab(0, wall) base_outline(part);

module posts(points) difference() {
    for (point = points) translate(point) circle(d = small_pilot_hole + 3, $fn = 12);
    for (point = points) translate(point) circle(d = small_pilot_hole, $fn = 8);
}

module torso_base(board) {
    slab(0, wall) difference() {
        base_outline("torso");
        at(pi_spot) for (gap = base_openings(board)) translate([gap[0], gap[1]]) square([gap[2], gap[3]]);
    }
    slab(wall - over, wall + standoff) {
        at(hub_spot) posts(corners(hub_holes));
        at(main_spot) posts(pcb_holes(main_pcb));
        at(board_spot(board)) posts(board_holes(board));
    }
}

module sole() hull() { translate([0, 8]) rounded([56, 16], 4); disc([0, 31], 60); }

// It stands on its heel at the end of a leg, sole outwards.
module boot() rotate([90, 0, 0]) mirror([0, 0, 1]) {
    difference() {
        slab(0, 20) sole();
        slab(-1, 12) bolt_holes(pilot_hole);
    }
    slab(20 - over, 23) intersection() {
        offset(-3) sole();
        for (y = [8, 24, 34, 44, 54]) translate([0, y]) square([70, y == 8 ? 14 : 6], center = true);
    }
}

// Print it in white, so that the station's LEDs shine through.
// Its flange keeps it in, and its stem rests on the switch.
module cap() {
    play = 0.2;
    stem_end = -wall - panel_stack + part_height(station_pcb, "BUTTON") + play;
    rotate_extrude($fn = 48) polygon([
        [0, 4], [button_barrel / 2 - 1.2, 4], [button_barrel / 2, 2.8], [button_barrel / 2, -wall - play],
        [button_barrel / 2 + 1.2, -wall - play], [button_barrel / 2 + 1.2, -wall - 1.4],
        [button_barrel / 2 - 1.2, -wall - 1.4], [button_barrel / 2 - 1.2, 2], [button_barrel / 2 - 2, 2.8],
        [3.5, 2.8], [2.5, 1.8], [2.5, stem_end], [0, stem_end],
    ]);
}

// A push fit on the encoder's flatted 6 mm shaft.
module knob() difference() {
    slab(4, 16) offset(0.6) offset(-0.6) circle(d = 22, $fn = 12);
    slab(3, 13.8) intersection() { hole(6 + fit); translate([-4, -4]) square([5.5 + fit / 2, 8]); }
}

// The bare bones of a station, to show in ten minutes whether your parts fit what your printer makes.
module coupon() {
    holes = [for (hole = pcb_holes(station_pcb)) hole + [0, panel_pins - socket(station_pcb, "OLED").y]];
    slab(-1.2, 0) difference() {
        union() {
            difference() { offset(1.4) square(window, center = true); square(window, center = true); }
            both() for (y = [-1, 1]) stroke([[window.x / 2 + 0.7, y * 7], [panel_board.x / 2 + 0.8, y * 7]], 1.4);
            for (hole = holes) stroke([hole, [hole.x, sign(hole.y) * (panel_board.y / 2 + 0.8) - panel_offset]], 1.4);
            both() stroke([[10.5, -24.5], [8.6, -button_drop + button_barrel / 2 - 2]], 1.4);
            stroke([[button_barrel / 2 + 1, -button_drop], [19, -button_drop]], 1.4);
            stroke([[-button_barrel / 2 - 1, -button_drop], [-17, -button_drop]], 1.4);
        }
        coupon_holes(holes);
    }
    slab(-2.7, 0) difference() {
        union() { panel_fence(); offset(1.3) coupon_holes(holes); }
        coupon_holes(holes);
    }
    // A slice of a cap, which should slide through the button's hole.
    slab(-2.7, 0) translate([32, -button_drop + 22]) difference() {
        circle(d = button_barrel, $fn = 48);
        circle(d = button_barrel - 1.8, $fn = 48);
    }
}

module coupon_holes(holes) {
    translate([0, -button_drop]) hole(button_barrel + 2 * fit);
    translate([20, -button_drop]) hole(dial_bush + 2 * fit);
    translate([-18, -button_drop]) circle(d = pilot_hole, $fn = 8);
    for (hole = holes) translate(hole) circle(d = small_pilot_hole, $fn = 8);
}
