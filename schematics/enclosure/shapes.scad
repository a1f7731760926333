// Small helpers. Outlines stay flat for as long as they can, since OpenSCAD is slow at solids.

module both() { children(); mirror([1, 0]) children(); }

module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);

module disc(at, diameter) translate(at) circle(d = diameter);

module stroke(points, width)
    for (i = [1 : len(points) - 1]) hull() { disc(points[i - 1], width); disc(points[i], width); }

module slab(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 12) children();

// A polygon that touches its circle from outside, so that the hole is never under size.
module hole(diameter) circle(d = diameter / cos(180 / 32), $fn = 32);

// A spot is [x, y, turn].
module at(spot) translate([spot.x, spot.y]) rotate(spot[2]) children();

function along(spot, distance, turn = 0) =
    [spot.x - distance * sin(spot[2]), spot.y + distance * cos(spot[2]), spot[2] + turn];

function after(outer, inner) = [
    outer.x + inner.x * cos(outer[2]) - inner.y * sin(outer[2]),
    outer.y + inner.x * sin(outer[2]) + inner.y * cos(outer[2]),
    outer[2] + inner[2],
];

function total(numbers) = numbers * [for (number = numbers) 1];

// Readers for the boards in pcbs.scad.
function pcb_outline(pcb) = pcb[0];
function pcb_holes(pcb) = pcb[1];
function pcb_parts(pcb) = pcb[2];
function labelled(pcb, label) = [for (part = pcb_parts(pcb)) if (part[0] == label) part][0];
function socket(pcb, label) = labelled(pcb, label)[1];
function part_height(pcb, label) = labelled(pcb, label)[3][1];

function corners(size) = [for (x = [-1, 1], y = [-1, 1]) [x * size.x / 2, y * size.y / 2]];
