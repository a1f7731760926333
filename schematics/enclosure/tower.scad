// The dice tower, its tray and the lamp. The tray's floor is centred on the origin, and dice travel along x.

side = 3;
slope = 35;
front = -tray_floor.x / 2 - 2 * wall;
back = front - tower_depth;
sill = 10;
// The ramp eases before the exit. At its full slope the gap under the lintel would trap a d20.
knee = [front - 18, sill + 18 * tan(12)];
ramp_top = [back, knee.y + (knee.x - back) * tan(slope)];
beam_x = front - 5;
beam_floor = sill + (front - beam_x) * tan(12);
lens_z = wall + camera_height;
lamp_z = lens_z + 3;
half = tower_width / 2;
cover_screws = [[back + 6, 26], [front - 3.5, 79], [back + 3.5, 121]];
foot_screws = [[front - 6, 5], [front - 20, 5]];
arm_bolts = [124, 140];
lamp_bolts = [[-33, 0], [-21, 0]];
led_spots = [for (part = pcb_parts(light_pcb)) if (part[0] == "LED") part[1]];
// The beam board stands on two rails, on the back of the solid ramp.
beam_board_z = 22;
rail = 3;
light_z = lamp_z + wall + 2;
camera_holes = [for (x = [-10.5, 10.5], y = [0, 12.5]) [x, y]];

// Stands a side view up, between two values of y.
module upright(from, to) rotate([90, 0, 0]) slab(-to, -from) children();

module baffle(root, direction)
    stroke([root, root + (baffle_reach - 1.2) * [direction, -tan(slope)]], 2.4);

module tower_side() translate([back - wall, 0]) square([tower_depth + 2 * wall, tower_height]);

module tower_inside() intersection() {
    tower_side();
    union() {
        translate([back - wall, 0]) square([wall, tower_height]);
        translate([front, sill + exit_height]) square([wall, tower_height]);
        polygon([[back - 1, 0], [front + wall, 0], [front + wall, sill - 0.4], [front, sill], knee, ramp_top,
                 ramp_top - [1, 0]]);
        baffle([front, 86], -1);
        baffle([back, 128], 1);
        for (screw = cover_screws) disc(screw, 9);
    }
}

module beam_holes() for (h = beam_heights) translate([beam_x, beam_floor + h]) hole(beam_lens + 2 * fit);

module screw_holes(diameter) for (screw = concat(cover_screws, foot_screws))
    translate(screw) circle(d = diameter, $fn = 12);

module arm_holes() for (z = arm_bolts) translate([front - 1, 0, z]) rotate([0, 90, 0])
    cylinder(d = bolt_hole, h = 12, $fn = 12);

module tower() difference() {
    union() {
        upright(half, half + side) difference() { tower_side(); beam_holes(); screw_holes(pilot_hole); }
        upright(-half, half + over) difference() { tower_inside(); screw_holes(pilot_hole); }
        upright(-4, half + side) for (hole = pcb_holes(beams_pcb))
            translate([back - wall - rail, beam_board_z + hole.y - 2.5]) square([rail + over, 5]);
    }
    arm_holes();
    for (hole = pcb_holes(beams_pcb)) translate([back - wall - rail - 1, hole.x, beam_board_z + hole.y])
        rotate([0, 90, 0]) cylinder(d = small_pilot_hole, h = 7, $fn = 8);
}

module tower_cover() upright(-half - side, -half)
    difference() { tower_side(); beam_holes(); screw_holes(bolt_hole); }

module tower_trim() slab(0, trim_height) offset(1) offset(-1)
    polygon([[12, 40], [-18, -7], [-3, -7], [-12, -40], [18, 7], [3, 7]]);

// Holds one emitter and one receiver against the tower's side. It is open towards the back for their wires.
module beam_pod() {
    pocket = [beam_body.x + 2, beam_body.y + beam_heights[1] - beam_heights[0] + 2 * fit];
    difference() {
        slab(0, beam_body.z + fit + 1.2) rounded(pocket + [3.2, 3.2], 2);
        slab(-1, beam_body.z + fit) { square(pocket, center = true); square([40, 8], center = true); }
    }
}

module tray() {
    outer = tray_floor + 2 * [wall, wall];
    cheek = half + side + fit;
    difference() {
        union() {
            slab(0, tray_height) rounded(outer, 8 + wall);
            for (y = [cheek, -cheek - side]) upright(y, y + side) difference() {
                translate([front - 26, 0]) square([26 + wall + 1, sill]);
                screw_holes(bolt_hole);
            }
        }
        slab(wall, tray_height + 1) rounded(tray_floor, 8);
        slab(sill - 1, tray_height + 1) translate([front, 0]) square([12, tower_width + 1], center = true);
    }
}

module camera_arm() difference() {
    foot = front + wall;
    top = lamp_z + wall;
    bend = [for (turn = [0 : 15 : 90]) [foot + 34 - 30 * cos(turn), top - 26 + 30 * sin(turn)]];
    upright(-7, 7) {
        translate([foot, arm_bolts[0] - 8]) square([8, tower_height - arm_bolts[0] + 12]);
        stroke(concat([[foot + 4, tower_height]], bend, [[-20, top + 4]]), 8);
    }
    arm_holes();
    slab(top - 1, top + 9) for (bolt = lamp_bolts) translate(bolt) circle(d = pilot_hole, $fn = 8);
}

// The camera looks down through the middle. Its lens is in line with one pair of its holes.
module lamp() {
    slab(lamp_z, lamp_z + wall) difference() {
        circle(d = 76);
        square(14, center = true);
        for (spot = led_spots) translate(spot) hole(led_size + 2 * fit);
        for (bolt = lamp_bolts) translate(bolt) circle(d = bolt_hole, $fn = 12);
        for (hole = concat(camera_holes, pcb_holes(light_pcb))) translate(hole) circle(d = small_pilot_hole, $fn = 8);
    }
    slab(lamp_z + wall - over, lamp_z + wall + 3) posts(camera_holes);
    slab(lamp_z + wall - over, light_z) posts(pcb_holes(light_pcb));
}

// Print it in white: the LEDs shine through its thin floor, so that the dice show no glints.
module diffuser() difference() {
    slab(lamp_z - 12, lamp_z) difference() { circle(d = 76); circle(d = 28); }
    slab(lamp_z - 11.2, lamp_z + 1) difference() { circle(d = 73.6); circle(d = 30.4); }
}
