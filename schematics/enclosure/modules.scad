// The room that each bought module takes, for the pictures and the clash check. The face's top is at z = 0.

module panel_module() slab(-wall - panel_depth, -wall)
    translate([0, -panel_offset]) square(panel_board, center = true);

module button_module() {
    slab(-button_depth, 1) circle(d = button_barrel);
    slab(-wall - 6, -wall) circle(d = button_nut);
    slab(0, 3) circle(d = button_barrel + 4);
    translate([0, 0, 2]) cylinder(d1 = button_barrel - 2, d2 = button_barrel - 5, h = 5);
}

module dial_module() {
    slab(-wall - dial_board.z, -wall) translate([-4, 0]) square([dial_board.x, dial_board.y], center = true);
    shaft();
}

module shaft() { slab(-wall - over, 3.5) circle(d = dial_bush); slab(3, 13.5) circle(d = 3); }

// A printed circuit board's front is at z = 0.
pcb_thickness = 1.6;

module pcb_module(pcb) slab(-pcb_thickness, 0) difference() {
    polygon(pcb_outline(pcb));
    for (hole = pcb_holes(pcb)) translate(hole) circle(d = 2.7, $fn = 12);
}

module pcb_parts_module(pcb) for (heights = distinct([for (part = pcb_parts(pcb)) part[3]]))
    slab(heights[0], heights[1]) for (part = pcb_parts(pcb)) if (part[3] == heights) {
        box = part[2];
        if (part[4]) translate(part[1]) circle(d = part[4], $fn = 16);
        else translate([box[0], box[1]]) square([box[2] - box[0], box[3] - box[1]]);
    }

function distinct(values) = [for (i = [0 : len(values) - 1]) if (search([values[i]], values)[0] == i) values[i]];

// The plug in a station board's side, and its wires as they turn.
module station_plug_module() slab(0, 6) translate([labelled(station_pcb, "TO MAIN")[2][2], -17]) square([10, 18]);

// A panel with its pins in, down to the station board's socket.
module pinned_panel_module() {
    slab(-wall - 2.8, -wall) translate([0, -panel_offset]) square(panel_board, center = true);
    slab(-wall - 5.3, -wall - 2.7) translate([0, panel_pins]) square([10.2, 2.5], center = true);
}

module piezo_module() slab(-wall - piezo_size.y, -wall) circle(d = piezo_size.x);

// The boards stand on their posts, with room above for sockets and plugs.
module hub_module() slab(wall + standoff, wall + standoff + 20) square(hub_board, center = true);

module board_module(board) translate([0, 0, wall + standoff]) {
    if (board == "pico") slab(0, 20) square([51, 21], center = true);
    else {
        slab(0, 1.6) translate([-42.5, board == "zero" ? -2 : -28]) square(board == "zero" ? [65, 30] : [85, 56]);
        // The header with its plug, then the chips or a cooler.
        slab(1, 18.6) translate([-10, 24.5]) square([55, 6], center = true);
        if (board == "zero") slab(1, 5) translate([-35, -2]) square([50, 20]);
        else {
            slab(1, 15) translate([-35, -28]) square([50, 46]);
            slab(1, 17.6) for (y = [-18, 0, 18]) translate([34.5, y]) square([21, 15], center = true);
        }
    }
}

// A Pico in the main board's sockets, with its USB plug.
module plugged_pico_module() translate((socket(main_pcb, "PICO 1-20") + socket(main_pcb, "PICO 21-40")) / 2) {
    slab(8.5, 12) square([51, 21], center = true);
    slab(10, 17) translate([-47, -5.5]) square([22, 11]);
}

// The ribbon crosses the main board above its plugs.
module ribbon_module() slab(wall + standoff + 18.7, wall + standoff + 20) hull() {
    at(pi_spot) translate([-10, 24.5]) square([51, 1], center = true);
    at(main_spot) translate(socket(main_pcb, "PI")) square([51, 1], center = true);
}

// Fingers and plugs must reach a full-size Pi's card, its edge and its USB and network sockets.
module reach_module() {
    slab(-10, wall + standoff) translate([-69, -11]) square([24, 22]);
    slab(-10, wall + standoff + 10) translate([-37, -54]) square([55, 24]);
    slab(wall + standoff + 1.6, wall + standoff + 17.6) translate([42.5, -26]) square([35, 52]);
}

module beam_module() slab(0, beam_body.z) for (h = beam_heights)
    translate([0, h - (beam_heights[0] + beam_heights[1]) / 2]) square([beam_body.x, beam_body.y], center = true);

module camera_module() {
    slab(lamp_z + wall + 3, lamp_z + wall + 6.5) translate([-12.5, -9.5]) square([25, 24]);
    slab(lens_z, lamp_z + wall + 4) square(11, center = true);
}

// Everything between the lens and the tray's floor, short of its round corners.
module view_module() hull() {
    slab(wall + 0.1, wall + 0.2) rounded(tray_floor - [0.4, 0.4], 8);
    slab(lens_z - 0.2, lens_z - 0.1) square(1, center = true);
}

// Picks out the tower's open side in the cutaway picture.
module section_module() upright(-half - 0.3, -half) tower_inside();

// A lead of seven wires, passing through a joint.
module lead_module() translate([0, 6, wall + 7]) rotate([90, 0, 0]) cylinder(d = 10, h = 12);
