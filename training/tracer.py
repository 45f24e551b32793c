"""A small ray tracer for rounded boxes, discs and polyhedra on a floor. Lengths are in die edges, and z is up."""

import math
from typing import Any

import numpy as np
from numba import njit

SOLID = np.dtype(
    [
        ("centre", "f8", 3),
        ("axes", "f8", (3, 3)),  # rows: the solid's own axes in the world
        ("half", "f8", 3),
        ("edge", "f8"),  # radius of the edges
        ("ball", "f8"),  # radius of a sphere that cuts the corners off
        ("disc", "i8"),
        ("sides", "i8"),  # of a polyhedron, whose faces lie `half[2]` from its middle; 0 for any other shape
        ("normals", "f8", (20, 3)),
        ("numbers", "i8", 20),  # the glyph on each of those faces
        ("body", "f8", 3),
        ("grain_colour", "f8", 3),
        ("grain", "f8", 5),  # wave vector, strength, wobble
        ("marbling", "f8", 3),  # the pitch of its swirls, their sharpness, and their phase; 0 for straight grain
        ("inlay", "f8", 2),  # the radius of a disc on each face, and its brightness beside the body's
        ("ink", "f8", (6, 3)),
        ("pips", "i8", 6),  # by face: +x, -x, +y, -y, +z, -z
        ("glyph", "i8", 6),  # index into the atlas, or -1
        ("pip_radius", "f8", 6),
        ("spread", "f8", 3),  # of the pips; of the six's columns; of its rows
        ("dimple", "f8"),
        ("sink", "f8"),  # the slope of the hollow that a moulded face gets as it cools
        ("ring", "f8"),  # share of a pip's radius that is left unpainted in its middle
        ("gloss", "f8", 2),  # strength, exponent
        ("clear", "f8"),
        ("metal", "f8"),  # how much the ink's brightness follows the slope of its dimple
        ("mirror", "f8"),  # how strongly the room's windows and lamps are reflected
        ("halo", "f8", 6),  # a lamp that the top's hollow draws into an arc: two radii, bearing, width, span, strength
        ("glint", "f8", 6),  # a lamp in the top's hollow: bearing, radius, length, width, strength, that of its twin
    ]
)
LAMP = np.dtype([("towards", "f8", 3), ("colour", "f8", 3), ("soft", "f8")])
Vector = tuple[float, float, float]
fast = njit(fastmath=True, error_model="numpy", cache=True)
inline = njit(fastmath=True, error_model="numpy", inline="always")


@inline
def _local(s: Any, x: float, y: float, z: float) -> Vector:
    a = s.axes
    return (
        a[0, 0] * x + a[0, 1] * y + a[0, 2] * z,
        a[1, 0] * x + a[1, 1] * y + a[1, 2] * z,
        a[2, 0] * x + a[2, 1] * y + a[2, 2] * z,
    )


@inline
def _unit(x: float, y: float, z: float) -> Vector:
    k = 1 / math.sqrt(x * x + y * y + z * z + 1e-18)
    return x * k, y * k, z * k


@fast
def _nearest_side(s: Any, x: float, y: float, z: float) -> tuple[int, float]:
    """The face of a polyhedron that a point is furthest outside of, and by how much."""
    side, most = 0, -99.0
    for n in range(s.sides):
        out = s.normals[n, 0] * x + s.normals[n, 1] * y + s.normals[n, 2] * z - s.half[2]
        if out > most:
            side, most = n, out
    return side, most


@inline
def _distance(s: Any, x: float, y: float, z: float) -> float:
    if s.sides:
        return _nearest_side(s, x, y, z)[1]
    c = abs(z) - s.half[2] + s.edge
    if s.disc:
        a, b = math.sqrt(x * x + y * y) - s.half[0] + s.edge, -9.0
    else:
        a, b = abs(x) - s.half[0] + s.edge, abs(y) - s.half[1] + s.edge
    box = math.sqrt(max(a, 0.0) ** 2 + max(b, 0.0) ** 2 + max(c, 0.0) ** 2) + min(max(a, b, c), 0.0) - s.edge
    return max(box, math.sqrt(x * x + y * y + z * z) - s.ball)


@inline
def _slabs(s: Any, o: Vector, d: Vector) -> tuple[float, float]:
    """Where a ray enters and leaves the solid's bounding box."""
    i, j, k = 1 / (d[0] + 1e-12), 1 / (d[1] + 1e-12), 1 / (d[2] + 1e-12)
    a, b, c = s.half[0] * abs(i), s.half[1] * abs(j), s.half[2] * abs(k)
    return max(-o[0] * i - a, -o[1] * j - b, -o[2] * k - c), min(-o[0] * i + a, -o[1] * j + b, -o[2] * k + c)


@inline
def _face(s: Any, x: float, y: float, z: float) -> tuple[int, float, float]:
    """The face under a point, and the point's place on it from -0.5 to 0.5."""
    x, y, z = x / (2 * s.half[0]), y / (2 * s.half[1]), z / (2 * s.half[2])
    if abs(z) >= abs(x) and abs(z) >= abs(y):
        return (4 if z > 0 else 5), x, y
    if abs(x) >= abs(y):
        return (0 if x > 0 else 1), y, z
    return (2 if y > 0 else 3), z, x


@inline
def _nearest_pip(s: Any, count: int, u: float, v: float) -> tuple[float, float]:
    g = s.spread[0]
    if count == 6:
        return u - math.copysign(s.spread[1], u), (v if abs(v) < s.spread[2] / 2 else v - math.copysign(s.spread[2], v))
    if count == 1:
        return u, v
    if count >= 4:
        a, b = u - math.copysign(g, u), v - math.copysign(g, v)
    else:
        a, b = u - math.copysign(g, u + v), v - math.copysign(g, u + v)
    if count % 2 and u * u + v * v < a * a + b * b:
        return u, v
    return a, b


@inline
def _print(atlas: Any, glyph: int, u: float, v: float) -> float:
    last = atlas.shape[1] - 1
    return float(atlas[glyph, min(max(int((0.5 - v) * last), 0), last), min(max(int((u + 0.5) * last), 0), last)])


@fast
def _number(s: Any, atlas: Any, x: float, y: float, z: float) -> float:
    """How much ink lies at a place on a polyhedron."""
    side = _nearest_side(s, x, y, z)[0]
    a, b, c = s.normals[side, 0], s.normals[side, 1], s.normals[side, 2]
    u = _unit(c - 0.3 * b, 0.3 * a, -a)
    v = (b * u[2] - c * u[1], c * u[0] - a * u[2], a * u[1] - b * u[0])
    k = math.sqrt(s.sides) / (4.2 * s.half[2])
    return _print(atlas, s.numbers[side], k * (x * u[0] + y * u[1] + z * u[2]), k * (x * v[0] + y * v[1] + z * v[2]))


@fast
def _grain(s: Any, x: float, y: float, z: float) -> float:
    """How much of the second colour shows: in waves as in wood, or in swirls as in marbled resin."""
    g = s.grain[0] * x + s.grain[1] * y + s.grain[2] * z
    g += s.grain[4] * math.sin(5 * x + 3 * y + s.grain[0]) * math.sin(4 * y - 6 * z)
    pitch, sharp, phase = s.marbling[0], s.marbling[1], s.marbling[2]
    if pitch == 0:
        return float(s.grain[3] * (0.5 + 0.3 * math.sin(g) + 0.2 * math.sin(2.7 * g)))
    a = math.sin(pitch * (x + 0.4 * z) + phase + 1.7 * math.sin(1.3 * pitch * y + 2 * phase))
    b = math.sin(pitch * (y - 0.7 * z) + 3 * phase + 1.7 * math.sin(0.8 * pitch * x + 5 * phase))
    return float(s.grain[3] * min(1.0, max(0.0, 0.5 + sharp * math.sin(0.2 * g + phase + 1.3 * (a + b)))))


@inline
def _marks(s: Any, atlas: Any, face: int, u: float, v: float) -> Vector:
    """How much ink lies at a place on a face, and the slope of the dimple there."""
    ink, du, dv = 0.0, 0.0, 0.0
    if s.glyph[face] >= 0:
        ink = _print(atlas, s.glyph[face], u, v)
    if s.pips[face]:
        a, b = _nearest_pip(s, s.pips[face], u, v)
        radius = s.pip_radius[face]
        r = math.sqrt(a * a + b * b) / radius
        if r < 1.1:
            ink = max(ink, min(1.0, (1.1 - r) * 5) * (1.0 if r >= s.ring else 0.0))
            du, dv = -s.dimple * a / radius, -s.dimple * b / radius
    return ink, du, dv


@inline
def _glint(s: Any, u: float, v: float) -> float:
    """A hollow face draws a small lamp out into a wedge that points at its middle."""
    cos, sin = math.cos(s.glint[0]), math.sin(s.glint[0])
    along, across = u * cos + v * sin, v * cos - u * sin
    off = ((abs(along) - s.glint[1]) / s.glint[2]) ** 2 + (across / (s.glint[3] * abs(along) + 0.004)) ** 2
    return float(s.glint[4 if along > 0 else 5] / (1 + off) ** 3)


@fast
def _halo(s: Any, u: float, v: float) -> float:
    cos, sin = math.cos(s.halo[2]), math.sin(s.halo[2])
    along, across = (u * cos + v * sin) / s.halo[0], (v * cos - u * sin) / s.halo[1]
    r = math.sqrt(along * along + across * across) + 1e-6
    lit = min(1.0, max(0.0, 3 * (math.sin(math.atan2(across, along) + 5 * s.halo[2]) + s.halo[4])))
    return float(s.halo[5] * lit * math.exp(-(((r - 1) * s.halo[0] / s.halo[3]) ** 2)))


@inline
def _ray(rays: Any, column: int, row: int) -> Vector:
    return _unit(
        rays[0, 0] * column + rays[0, 1] * row + rays[0, 2],
        rays[1, 0] * column + rays[1, 1] * row + rays[1, 2],
        rays[2, 0] * column + rays[2, 1] * row + rays[2, 2],
    )


@fast
def intersect(solids: Any, boxes: Any, eye: Any, rays: Any, height: int, width: int) -> tuple[Any, Any, Any]:
    """For each pixel: the solid that it shows (-1 for the floor), how far away, and the point."""
    depth = np.empty((height, width), np.float32)
    owner = np.full((height, width), -1, np.int16)
    points = np.empty((height, width, 3), np.float32)
    for row in range(height):
        for column in range(width):
            d = _ray(rays, column, row)
            t = -eye[2] / min(d[2], -0.02)
            depth[row, column] = t
            for k in range(3):
                points[row, column, k] = eye[k] + t * d[k]
    for n in range(len(solids)):
        s = solids[n]
        o = _local(s, eye[0] - s.centre[0], eye[1] - s.centre[1], eye[2] - s.centre[2])
        for row in range(boxes[n, 1], boxes[n, 3]):
            for column in range(boxes[n, 0], boxes[n, 2]):
                w = _ray(rays, column, row)
                d = _local(s, w[0], w[1], w[2])
                t, far = _slabs(s, o, d)
                far = min(far, depth[row, column])
                for _ in range(20):
                    if t > far:
                        break
                    gap = _distance(s, o[0] + t * d[0], o[1] + t * d[1], o[2] + t * d[2])
                    if gap < 0.003:
                        depth[row, column], owner[row, column] = t, n
                        for k in range(3):
                            points[row, column, k] = eye[k] + t * w[k]
                        break
                    t += gap
    return owner, depth, points


@fast
def shadow(solids: Any, boxes: Any, owner: Any, points: Any, towards: Any, soft: float) -> Any:
    """How much of a lamp each pixel sees. `boxes` bound each solid together with its shadow."""
    lit = np.ones(owner.shape, np.float32)
    for n in range(len(solids)):
        s = solids[n]
        d = _local(s, towards[0], towards[1], towards[2])
        for row in range(boxes[n, 1], boxes[n, 3]):
            for column in range(boxes[n, 0], boxes[n, 2]):
                if owner[row, column] == n:
                    continue
                x, y, z = points[row, column, 0], points[row, column, 1], points[row, column, 2]
                o = _local(s, x - s.centre[0], y - s.centre[1], z - s.centre[2])
                near, far = _slabs(s, o, d)
                t = (max(near, 0.0) + far) / 2
                if far > 0.02 and near < far + 1.5:
                    gap = _distance(s, o[0] + t * d[0], o[1] + t * d[1], o[2] + t * d[2])
                    seen = min(1.0, max(0.0, 0.5 + gap / (0.01 + soft * t)))
                    lit[row, column] *= 1 - (1 - seen) * (1 - 0.5 * s.clear)
    return lit


@fast
def openness(solids: Any, boxes: Any, owner: Any, points: Any) -> Any:
    """How much of the room's light reaches each pixel."""
    seen = np.ones(owner.shape, np.float32)
    for n in range(len(solids)):
        s = solids[n]
        reach = min(0.7, 1.6 * s.half[2])
        for row in range(boxes[n, 1], boxes[n, 3]):
            for column in range(boxes[n, 0], boxes[n, 2]):
                x, y, z = points[row, column, 0], points[row, column, 1], points[row, column, 2]
                above = s.centre[2] + s.half[2] - z
                if owner[row, column] != n and above > 0.03:
                    o = _local(s, x - s.centre[0], y - s.centre[1], z - s.centre[2])
                    near = max(0.0, 1 - max(0.0, _distance(s, o[0], o[1], o[2])) / reach)
                    seen[row, column] *= 1 - 0.65 * near * near * min(1.0, 3 * above)
    return seen


@fast
def shade(
    solids: Any, atlas: Any, eye: Any, hit: Any, floor: Any, lamps: Any, lit: Any, seen: Any, room: Any, sheen: float
) -> Any:
    """The linear light that reaches each pixel."""
    owner, depth, points = hit
    out = np.empty_like(floor)
    colour = np.empty(3)
    for row in range(owner.shape[0]):
        for column in range(owner.shape[1]):
            x, y, z = points[row, column, 0], points[row, column, 1], points[row, column, 2]
            t = depth[row, column]
            view = ((eye[0] - x) / t, (eye[1] - y) / t, (eye[2] - z) / t)
            normal, gloss, power, glow = (0.0, 0.0, 1.0), sheen, 30.0, 0.0
            ambient, reflected = seen[row, column] * 1.0, 0.0
            if owner[row, column] < 0:
                for k in range(3):
                    colour[k] = floor[row, column, k]
                gloss *= 0.3 + colour[1]
            else:
                s = solids[owner[row, column]]
                p = _local(s, x - s.centre[0], y - s.centre[1], z - s.centre[2])
                here = _distance(s, p[0], p[1], p[2])
                nx, ny, nz = _unit(
                    _distance(s, p[0] + 0.004, p[1], p[2]) - here,
                    _distance(s, p[0], p[1] + 0.004, p[2]) - here,
                    _distance(s, p[0], p[1], p[2] + 0.004) - here,
                )
                face, u, v = _face(s, p[0], p[1], p[2])
                ink, du, dv = _marks(s, atlas, face, u, v)
                if s.sides:
                    ink = _number(s, atlas, p[0], p[1], p[2])
                grain = _grain(s, p[0], p[1], p[2]) if s.grain[3] > 0 else 0.0
                inlay = s.inlay[1] if u * u + v * v < s.inlay[0] ** 2 else 1.0
                behind, inner = 0.0, 1.0
                if s.clear > 0:
                    e = _local(s, view[0], view[1], view[2])
                    d = _unit(-e[0] - 0.5 * nx, -e[1] - 0.5 * ny, -e[2] - 0.5 * nz)
                    far = _slabs(s, p, d)[1]
                    back, a, b = _face(s, p[0] + far * d[0], p[1] + far * d[1], p[2] + far * d[2])
                    behind = _marks(s, atlas, back, a, b)[0] * s.clear
                    inner = 1 + s.clear * (0.6 * math.sin(back * 2.1 + s.grain[0]) - 2 * max(a * a, b * b) + 0.2)
                    glow = 0.4 * s.clear * (1 - ink)
                for k in range(3):
                    body = (s.body[k] + grain * (s.grain_colour[k] - s.body[k])) * max(inner, 0.1) * inlay
                    body *= 1 + s.clear * (floor[row, column, k] - 0.6)
                    body += behind * 0.6 * (s.ink[face, k] * (0.08 + s.body[k]) * 1.5 - body * 0.7)
                    colour[k] = body + ink * (
                        s.ink[face, k] * max(0.15, 1 + s.metal * math.sin(3 * du + 2 * dv)) - body
                    )
                if s.sink > 0:
                    r = math.sqrt(u * u + v * v) + 1e-6
                    slope = s.sink * math.sin(min(7 * r, math.pi)) / r
                    du, dv = du - slope * u, dv - slope * v
                if face >= 4:
                    nx, ny = nx + du, ny + dv
                elif face < 2:
                    ny, nz = ny + du, nz + dv
                else:
                    nz, nx = nz + du, nx + dv
                m = s.axes
                normal = _unit(
                    m[0, 0] * nx + m[1, 0] * ny + m[2, 0] * nz,
                    m[0, 1] * nx + m[1, 1] * ny + m[2, 1] * nz,
                    m[0, 2] * nx + m[1, 2] * ny + m[2, 2] * nz,
                )
                gloss, power = s.gloss[0], s.gloss[1]
                if s.mirror > 0:
                    twice = 2 * (normal[0] * view[0] + normal[1] * view[1] + normal[2] * view[2])
                    rx, ry = twice * normal[0] - view[0], twice * normal[1] - view[1]
                    window = math.sin(4 * rx + 9 * eye[2]) * math.sin(3 * ry + 7 * eye[2] + 0.3 * x)
                    if twice * normal[2] > view[2]:
                        reflected = s.mirror * min(1.0, max(0.0, 4 * window - 1.6)) * (1 - 0.8 * abs(nz) ** 8)
                        if s.sink > 0:  # strip lights, which the hollow bends into arcs
                            strip = 4 * math.sin(11 * rx + 6 * ry + 9 * eye[2]) - 3
                            ends = 0.7 + 2 * math.sin(7 * ry - 4 * rx + 5 * eye[2])
                            reflected += 0.6 * s.mirror * max(0.0, strip) * min(1.0, max(0.0, ends))
                if face == 4 and s.glint[4] > 0:
                    reflected += _glint(s, u, v) * (1 - 0.7 * ink)
                if face == 4 and s.halo[5] > 0:
                    reflected += _halo(s, u, v) * (1 - 0.8 * ink)
                ambient *= (0.7 + 0.3 * normal[2]) * min(1.0, 0.6 + 0.5 * z)
            for k in range(3):
                bounce = 0.25 * (1 - normal[2]) * floor[row, column, k]
                out[row, column, k] = colour[k] * (room[k] * ambient + bounce + glow) + reflected
            for n in range(len(lamps)):
                lamp = lamps[n]
                w = lamp.towards
                facing = normal[0] * w[0] + normal[1] * w[1] + normal[2] * w[2]
                if facing <= 0:
                    continue
                shine = 0.0
                if gloss > 0:
                    h = _unit(w[0] + view[0], w[1] + view[1], w[2] + view[2])
                    off = 1 - (h[0] * normal[0] + h[1] * normal[1] + h[2] * normal[2])
                    shine = gloss / (1 + (power * off) ** 2) ** 2
                for k in range(3):
                    out[row, column, k] += lit[n, row, column] * lamp.colour[k] * (facing * colour[k] + shine)
    return out
