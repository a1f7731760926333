// Open this file in OpenSCAD. It shows the whole table, or the one piece that `piece` names, ready to print.

include <sizes.scad>
include <pcbs.scad>
include <shapes.scad>
include <figure.scad>
include <body.scad>
include <tower.scad>
include <modules.scad>

piece = "table";
board = "zero"; // [zero, full, pico]
// The hand-wired build, in place of the printed circuit boards.
wired = false;

steel = "#b9c7d2";
teal = "#2fb3ad";
navy = "#27364d";
orange = "#ff8a2b";
white = "#ffffff";
black = "#05070a";
green = "#2e9e4f";
cream = "#efe6c8";
berry = "#c7305a";

parts = ["torso", "head", "hair", "arm", "left-leg", "right-leg"];
boards = ["zero", "full", "pico"];

// Stations 1 to 6, then the chest: part, spot, button colour. The robot lies on its back, so its left is +x.
places = [
    ["hair", after(neck, crown), "#ffe14d"],
    ["head", neck, "#ff4d4d"],
    ["arm", joints("torso")[1], "#5be36b"],
    ["arm", joints("torso")[2], "#4da3ff"],
    ["left-leg", joints("torso")[3], "#ffe14d"],
    ["right-leg", joints("torso")[4], "#5be36b"],
    ["torso", [0, 0, 0], "#ff4d4d"],
];
tray_spot = [-205, -150, -90];

// An item is [name, position, rotation, colour].
function item(name, spot, z, colour, tilt = 0) = [name, [spot.x, spot.y, z], [tilt, 0, spot[2]], colour];

function flanks(name, x, z, colour) =
    [for (s = [-1, 1]) item(name, after(tray_spot, [x, s * (half + side), 0]), z, colour, -s * 90)];

function pods(name, colour) = flanks(name, beam_x - 6, beam_floor + (beam_heights[0] + beam_heights[1]) / 2, colour);

function station(part, spot, colour) = let(top = height(part)) [
    item(part, spot, 0, part == "hair" ? orange : part == "torso" ? teal : steel),
    item(part == "torso" ? str("torso-base-", board) : str(part, "-base"), spot, 0, navy),
    item(str(part, "-trim"), spot, top, navy),
    if (part == "left-leg" || part == "right-leg") item("boot", after(spot, sided(part, ankle)), 0, orange),
    item(wired ? "panel-module" : "pinned-panel-module", after(spot, panel_spot(part)), top, black),
    if (wired) item("button-module", after(spot, button_spot(part)), top, colour),
    if (!wired) each [
        item("cap", after(spot, button_spot(part)), top, white),
        each pcb("station", after(spot, station_spot(part)), top - wall - panel_stack),
        item("station-plug-module", after(spot, station_spot(part)), top - wall - panel_stack, cream),
    ],
];

function pcb(name, spot, z, tilt = 0) =
    [item(str(name, "-pcb-module"), spot, z, green, tilt), item(str(name, "-parts-module"), spot, z, cream, tilt)];

pcbs = [["main", main_pcb], ["station", station_pcb], ["dial", dial_pcb], ["beams", beams_pcb], ["light", light_pcb]];
main_z = wall + standoff + pcb_thickness;
dial_z = torso_height - wall - part_height(dial_pcb, "ENCODER");
beam_board_spot = after(tray_spot, [back - wall - rail - pcb_thickness, 0, -90]);

electronics = wired ? [
    item("dial-module", dial_spot, torso_height, green),
    item("piezo-module", after(neck, piezo_spot), head_height, black),
    item("hub-module", hub_spot, 0, "#d9a441"),
    item(str(board, "-module"), board_spot(board), 0, berry),
] : [
    each pcb("main", main_spot, main_z),
    each pcb("dial", dial_spot, dial_z),
    item("shaft-module", dial_spot, torso_height, steel),
    each pcb("beams", beam_board_spot, beam_board_z, 90),
    each pcb("light", tray_spot, light_z + pcb_thickness),
    if (board == "pico") item("plugged-pico-module", main_spot, main_z, berry),
    if (board != "pico") each [
        item(str(board, "-module"), pi_spot, 0, berry),
        item("ribbon-module", [0, 0, 0], 0, "#8f9aa6"),
    ],
];

layout = [
    for (place = places) each station(place[0], place[1], place[2]),
    each electronics,
    item("whites", neck, head_height + trim_height, white),
    item("pupils", neck, head_height + 2 * trim_height, navy),
    item("knob", dial_spot, torso_height, orange),
    item("tower", tray_spot, 0, teal),
    item("tower-cover", tray_spot, 0, teal),
    each flanks("tower-trim", (front + back) / 2, 95, white),
    each pods("beam-pod", orange),
    each pods("beam-module", black),
    item("tray", tray_spot, 0, navy),
    item("camera-arm", tray_spot, 0, steel),
    item("lamp", tray_spot, 0, orange),
    item("diffuser", tray_spot, 0, white),
    item("camera-module", tray_spot, 0, berry),
];

include <leads.scad>

// Room that must stay empty.
keep_clear = [
    item("view-module", tray_spot, 0, white),
    if (board == "full") item("reach-module", pi_spot, 0, white),
    for (place = places) if (place[0] != "torso") item("lead-module", place[1], 0, white),
];

// The turn that lays a piece on the bed so that it needs no supports.
function print_turn(name) =
    len([for (part = concat(parts, ["coupon", "beam-pod", "cap", "knob"])) if (part == name) part]) > 0 ? [180, 0, 0] :
    name == "tower" || name == "tower-cover" || name == "camera-arm" ? [-90, 0, 0] :
    name == "boot" ? [90, 0, 0] : [0, 0, 0];

module solid(name) {
    for (part = parts) {
        if (name == part) shell(part);
        if (name == str(part, "-base")) base(part);
        if (name == str(part, "-trim")) slab(0, trim_height) trim_outline(part);
    }
    for (board = boards) {
        if (name == str("torso-base-", board)) torso_base(board);
        if (name == str(board, "-module")) board_module(board);
    }
    for (pcb = pcbs) {
        if (name == str(pcb[0], "-pcb-module")) pcb_module(pcb[1]);
        if (name == str(pcb[0], "-parts-module")) pcb_parts_module(pcb[1]);
    }
    if (name == "whites") slab(0, trim_height) whites();
    if (name == "pupils") slab(0, trim_height) pupils();
    if (name == "boot") boot();
    if (name == "coupon") coupon();
    if (name == "cap") cap();
    if (name == "knob") knob();
    if (name == "tower") tower();
    if (name == "tower-cover") tower_cover();
    if (name == "tower-trim") tower_trim();
    if (name == "beam-pod") beam_pod();
    if (name == "tray") tray();
    if (name == "camera-arm") camera_arm();
    if (name == "lamp") lamp();
    if (name == "diffuser") diffuser();
    if (name == "panel-module") panel_module();
    if (name == "pinned-panel-module") pinned_panel_module();
    if (name == "station-plug-module") station_plug_module();
    if (name == "plugged-pico-module") plugged_pico_module();
    if (name == "ribbon-module") ribbon_module();
    if (name == "reach-module") reach_module();
    if (name == "shaft-module") shaft();
    if (name == "button-module") button_module();
    if (name == "dial-module") dial_module();
    if (name == "piezo-module") piezo_module();
    if (name == "hub-module") hub_module();
    if (name == "beam-module") beam_module();
    if (name == "camera-module") camera_module();
    if (name == "view-module") view_module();
    if (name == "section-module") section_module();
    if (name == "lead-module") lead_module();
}

// The lines of the paper template.
module flat(name) {
    for (part = parts) if (name == str(part, "-flat")) difference() {
        outline(part);
        face_holes(part);
        at(panel_spot(part)) square(window, center = true);
    }
    for (part = parts) if (name == str(part, "-ink")) {
        difference() { trim_outline(part); if (part == "head") whites(); }
        if (part == "head") pupils();
    }
    if (name == "tower-flat") difference() { tower_side(); beam_holes(); }
    if (name == "tower-ink") tower_inside();
    if (name == "tray-flat") square(tray_floor, center = true);
}

// What the Python side needs to know, in a form that reads as JSON.
module facts() echo(facts = [
    ["layout", layout],
    ["keep_clear", keep_clear],
    ["turns", [for (entry = concat(layout, [["coupon"]])) [entry[0], print_turn(entry[0])]]],
    ["faces", [for (part = parts) [part, height(part), panel_spot(part), button_spot(part)]]],
    ["leads", leads],
    ["sockets", [for (pcb = pcbs) [pcb[0], [for (part = pcb_parts(pcb[1])) [part[0], part[1]]]]]],
    ["fixings", [
        ["joints", len(joint_bolts) * (len(places) - 1)],
        ["arm", len(arm_bolts)],
        ["screws", total([for (place = places) len(screws(place[0]))]) + 2 * len(joint_bolts)
            + len(cover_screws) + 2 * len(foot_screws) + len(lamp_bolts)],
        ["camera", len(camera_holes)],
        ["hub", len(corners(hub_holes))],
        ["controller", len(board_holes(board))],
    ]],
    ["wall", wall], ["panel_board", panel_board], ["panel_picture", panel_picture],
    ["panel_offset", panel_offset], ["button_barrel", button_barrel],
    ["dial_bush", dial_bush], ["dial_spot", dial_spot],
    ["beam_lens", beam_lens], ["beam_heights", beam_heights], ["led_size", led_size],
    ["tower_width", tower_width], ["tower_depth", tower_depth], ["tower_height", tower_height],
    ["tray_floor", tray_floor], ["tray_height", tray_height], ["camera_height", camera_height],
]);

if (piece == "table") for (entry = layout) color(entry[3]) translate(entry[1]) rotate(entry[2]) solid(entry[0]);
else if (piece == "facts") facts();
else { rotate(print_turn(piece)) solid(piece); flat(piece); }
