// The way that each lead of the board build takes, as points on the table. Their lengths and pictures come from these.

function point(spot, offset, z) = let(at = after(spot, [offset.x, offset.y, 0])) [at.x, at.y, z];

function from_main(label) = point(main_spot, socket(main_pcb, label), main_z + 16);

// Through the arch of a joint.
function through(spot) = [point(spot, [0, -10], 12), point(spot, [0, 10], 12)];

function to_station(part, spot) = let(
    board = after(spot, station_spot(part)),
    z = height(part) - wall - panel_stack + 3
) [
    // Past the post of a limb's first screw.
    if (part != "head" && part != "torso") point(board, [12, part == "hair" ? 16 : 28], 12),
    point(board, [20, -8], z - 10),
    point(board, [20, -8], z),
];

function station_lead(number, label) = let(part = places[number][0], spot = places[number][1]) [label, [
    from_main(label),
    if (part == "hair") each through(neck),
    if (part == "left-leg") [27, -4, 30],
    if (part == "left-leg") [27, -60, 30],
    if (part != "torso") each through(spot),
    if (part == "arm") point(spot, elbow, 12),
    each to_station(part, spot),
]];

out_of_hatch = through(hatch);
// Up the corner of the tower that is nearest the robot, and along the arm to the lamp.
up_the_tower = [
    point(tray_spot, [front - 8, half + side + 16], 12),
    point(tray_spot, [front - 8, half + side + 16], 60),
    point(tray_spot, [front + 8, half + side + 4], 110),
    point(tray_spot, [front + 14, 12], tower_height),
    point(tray_spot, [front + 30, 12], light_z + 14),
];
camera_socket = point(pi_spot, board == "zero" ? [22, 13] : [3, -16], 18);

leads = [
    for (i = [0 : 6])
        station_lead(i, ["1 HAIR", "2 EYES", "3 LEFT ARM", "4 RIGHT ARM", "5 LEFT LEG", "6 RIGHT LEG", "7 CHEST"][i]),
    ["DIAL", [from_main("DIAL"), [46, -20, 30], point(dial_spot, socket(dial_pcb, "DIAL"), dial_z - 17)]],
    ["BEAMS", [from_main("BEAMS"), each out_of_hatch, point(beam_board_spot, [0, -18], beam_board_z)]],
    ["TRAY LIGHT", [
        from_main("TRAY LIGHT"), each out_of_hatch, each up_the_tower,
        point(tray_spot, socket(light_pcb, "TRAY LIGHT"), light_z + 17),
    ]],
    if (board != "pico") each [
        ["PI", [from_main("PI"), point(pi_spot, [-10, 24.5], main_z + 16)]],
        ["CAMERA", [
            camera_socket, each out_of_hatch, point(tray_spot, [-30, 46], light_z + 8),
            point(tray_spot, [0, 14], light_z + 8),
        ]],
    ],
];
