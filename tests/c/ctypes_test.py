"""Drives the shared library from Python, without a compiler. Usage: ctypes_test.py LIBRARY"""

import ctypes
import sys
import unittest
from ctypes import POINTER, byref, c_char, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

TACTICS_MAP = Path(__file__).parents[2] / "examples/assets/tactics/hexagonal.tmx"
STATUS_OK, STATUS_READ_FAILED, STATUS_NOT_FOUND, STATUS_STALE = 0, 1, 8, 64

FILES = {
    b"room.tmx": b"""<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="walls" tilewidth="16" tileheight="16">
            <tile id="0"><properties><property name="collision" value="solid"/></properties></tile>
        </tileset>
        <layer id="1" name="Ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,0</data></layer>
        </map>"""
}


def define_struct(name, **fields):
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items())})


ReadCallback = ctypes.CFUNCTYPE(c_int32, c_void_p, c_char_p, c_size_t, c_void_p)
Vec2 = define_struct("Vec2", x=c_double, y=c_double)
Rect = define_struct("Rect", x=c_double, y=c_double, width=c_double, height=c_double)
IntRect = define_struct("IntRect", x=c_int32, y=c_int32, width=c_int32, height=c_int32)
Shape = define_struct("Shape", box=Rect, kind=c_int32, points=c_void_p, point_count=c_size_t)
Error = define_struct(
    "Error", code=c_int32, line=c_int32, message=c_char * 512, file=c_char * 512, location=c_char * 256, text=c_char * 1024
)
FileCallbacks = define_struct(
    "FileCallbacks", user_data=c_void_p, read=ReadCallback, list=c_void_p, get_version=c_void_p, release=c_void_p
)
LoadOptions = define_struct(
    "LoadOptions", files=c_void_p, project=c_void_p, executor=c_void_p, limits=c_uint64 * 6, flags=ctypes.c_bool * 2
)
MoveResult = define_struct(
    "MoveResult",
    box=Rect,
    inherited_velocity=Vec2,
    floor=c_void_p,
    other_contacts=c_void_p * 4,
    contact_count=c_size_t,
    flags=ctypes.c_bool * 2,
)

# The result type, followed by the parameter types.
SIGNATURES = {
    "tz_body_move": [c_int32, c_void_p, c_uint64, Vec2, c_void_p, POINTER(MoveResult)],
    "tz_body_remove": [c_int32, c_void_p, c_uint64],
    "tz_buffer_append": [c_int32, c_void_p, c_char_p, c_size_t],
    "tz_create_file_system": [c_void_p, POINTER(FileCallbacks), POINTER(Error)],
    "tz_create_level": [c_void_p, c_void_p, c_void_p, POINTER(Error)],
    "tz_default_load_options": [LoadOptions],
    "tz_file_system_destroy": [None, c_void_p],
    "tz_level_destroy": [c_int32, c_void_p],
    "tz_level_get_space": [c_void_p, c_void_p],
    "tz_load_map": [c_void_p, c_char_p, POINTER(LoadOptions), POINTER(Error)],
    "tz_map_destroy": [c_int32, c_void_p],
    "tz_map_find_layer": [c_int32, c_void_p, c_char_p],
    "tz_map_read_cells": [c_int32, c_void_p, c_int32, IntRect, POINTER(c_uint32), c_size_t],
    "tz_space_add_actor": [c_int32, c_void_p, POINTER(Shape), c_void_p, POINTER(c_uint64)],
}


def load_library(path):
    loaded = ctypes.CDLL(path)
    for name, (result_type, *parameter_types) in SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype = result_type
        function.argtypes = parameter_types
    return loaded


@ReadCallback
def read_file(_user_data, path, _max_bytes, content):
    return library.tz_buffer_append(content, FILES[path], len(FILES[path])) if path in FILES else STATUS_NOT_FOUND


class SharedLibraryTest(unittest.TestCase):
    def load_map(self, path, error=None):
        options = library.tz_default_load_options()
        options.files = library.tz_create_file_system(FileCallbacks(read=read_file), None)
        handle = library.tz_load_map(path, options, error)
        library.tz_file_system_destroy(options.files)
        self.addCleanup(library.tz_map_destroy, handle)
        return handle

    def test_loads_from_disk(self):
        handle = library.tz_load_map(bytes(TACTICS_MAP), None, None)
        self.assertIsNotNone(handle)
        self.assertEqual(library.tz_map_destroy(handle), STATUS_OK)

    def test_reports_missing_file(self):
        error = Error()
        self.assertIsNone(self.load_map("é.tmx".encode(), error))
        self.assertEqual((error.code, error.file.decode()), (STATUS_READ_FAILED, "é.tmx"))

    def test_reads_layer(self):
        room = self.load_map(b"room.tmx")
        cells = (c_uint32 * 6)()
        layer = library.tz_map_find_layer(room, b"Ground")
        self.assertEqual(library.tz_map_read_cells(room, layer, IntRect(0, 0, 3, 2), cells, len(cells)), STATUS_OK)
        self.assertEqual([cell != 0 for cell in cells], [False, False, False, True, True, False])

    def test_actor_lands_and_its_id_becomes_stale(self):
        level = library.tz_create_level(self.load_map(b"room.tmx"), None, None)
        self.addCleanup(library.tz_level_destroy, level)
        space = library.tz_level_get_space(level)
        actor, result = c_uint64(), MoveResult()
        self.assertEqual(library.tz_space_add_actor(space, Shape(Rect(4, 0, 8, 8)), None, byref(actor)), STATUS_OK)
        self.assertEqual(library.tz_body_move(space, actor, Vec2(0, 100), None, result), STATUS_OK)
        self.assertAlmostEqual(result.box.y, 8, places=3)
        self.assertIsNotNone(result.floor)
        self.assertEqual(library.tz_body_remove(space, actor), STATUS_OK)
        self.assertEqual(library.tz_body_move(space, actor, Vec2(0, 1), None, result), STATUS_STALE)


if __name__ == "__main__":
    library = load_library(sys.argv.pop(1))
    unittest.main()
