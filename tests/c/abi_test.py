"""Compares the C headers and the shared library with abi.txt, and passes null to every pointer parameter.

abi.txt pins the signatures, the constants and the struct layouts of 64-bit Linux. After an intended change, run this
script with --update.
"""

import argparse
import difflib
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

TEST_DIRECTORY = Path(__file__).resolve().parent
INCLUDE_DIRECTORY = TEST_DIRECTORY.parents[1] / "include"
HEADERS = sorted(INCLUDE_DIRECTORY.glob("terrazzo/c/*.h"))
RENDERER_HEADER_NAMES = {"opengl.h", "raylib.h", "sdl.h"}

# Parameters that may be null in every function, and those that may be in one.
OPTIONAL_PARAMETERS = {"error", "options", "filter", "query", "user_data", "placement", "eye", "paint", "settings"}
OPTIONAL_IN_FUNCTION = {
    "tz_body_move": "result",
    "tz_map_move_layer": "group_name",
    "tz_rules_apply": "changed",
    "tz_space_find_paths": "executor",
    "tz_terrain_brush_apply": "result",
    "tz_terrain_brush_fill": "result",
}

# Expressions for valid arguments, by type. Any other pointer gets zeroed storage.
FIXTURES = {
    "char": '"Ground"',
    "tz_buffer": "tz_level_save_snapshot(level, NULL, 0, NULL)",
    "tz_camera_follower": "tz_create_camera_follower(NULL, NULL)",
    "tz_draw_list": "tz_create_draw_list(NULL)",
    "tz_executor": "tz_create_inline_executor(NULL)",
    "tz_file_system": "files",
    "tz_flow_field": "tz_create_flow_field(NULL)",
    "tz_image": 'tz_load_image(images, "tiles.ppm", NULL)',
    "tz_image_cache": "images",
    "tz_job": "NULL",
    "tz_level": "level",
    "tz_level_load": 'tz_start_level_load("level.tmx", &options, NULL)',
    "tz_map": "map",
    "tz_name_list": "NULL",
    "tz_path_follower": "tz_create_object_follower(map, TRACK_OBJECT, NULL, NULL)",
    "tz_path_search": "tz_create_path_search((tz_point){0}, (tz_point){0}, NULL, NULL)",
    "tz_renderer": "tz_create_cpu_renderer(images, (tz_size){8, 8}, NULL, NULL)",
    "tz_rules": 'tz_load_rules("rules.txt", &options.load, NULL)',
    "tz_space": "tz_level_get_space(level)",
    "tz_spawner": "tz_create_spawner(NULL, NULL)",
    "tz_terrain_brush": 'tz_create_terrain_brush(map, "Soil", NULL)',
    "tz_world": 'tz_load_world("pair.world", &options, NULL, NULL)',
}
VALUE_FIXTURES = {
    "size_t": "1",
    "tz_int_rect": "(tz_int_rect){0, 0, 1, 1}",
    "tz_properties": "tz_get_map_properties(map)",
    "tz_size": "(tz_size){1, 1}",
}
FIXTURE_SETUP = """
tz_file_system* files = create_test_files();
add_text_file(files, "rules.txt", "");
const tz_level_options options = make_level_options(files);
tz_level* level = load_test_level();
tz_map* map = tz_level_get_map(level);
tz_image_cache* images = create_test_images();
"""


@dataclass
class Parameter:
    type: str
    name: str

    @property
    def pointee(self):
        """The type that a data pointer refers to, or None."""
        return self.type.removeprefix("const ").removesuffix("*") if self.type.endswith("*") else None


@dataclass
class Function:
    result_type: str
    name: str
    parameters: list[Parameter]
    is_in_core_library: bool


def read_declarations(header):
    return " ".join(re.sub(r"//.*|^#.*", "", header.read_text(encoding="utf-8"), flags=re.MULTILINE).split())


def parse_parameter(text):
    if callback := re.match(r".*?\(\*(\w+)\)", text):
        return Parameter(text.replace(callback[1], "", 1), callback[1])
    type_name, name, extent = re.fullmatch(r"(.*?) ?(\w+)(\[\d+\])?", text).groups()
    return Parameter(type_name + ("*" if extent else ""), name)


def split_list(text):
    """Splits at the commas outside parentheses."""
    return [item.strip() for item in re.split(r",(?![^()]*\))", text)]


def parse_functions():
    for header in HEADERS:
        for result_type, name, text in re.findall(r"TZ_API (.*?) (tz_\w+)\((.*?)\);", read_declarations(header)):
            parameters = [] if text == "void" else [parse_parameter(item) for item in split_list(text)]
            yield Function(result_type, name, parameters, header.name not in RENDERER_HEADER_NAMES)


def generate_layout_statements():
    for header in HEADERS:
        declarations = read_declarations(header)
        for body in re.findall(r"enum \{(.*?)\}", declarations):
            for name in re.findall(r"TZ_\w+", body):
                yield f'printf("{name} = %d\\n", {name});'
        for name, body in re.findall(r"typedef struct (\w+) \{(.*?); \}", declarations):
            yield f'printf("{name}: %zu bytes:", sizeof({name}));'
            for declaration in body.split(";"):
                first, *other_names = split_list(declaration)
                for field in [parse_parameter(first).name, *other_names]:
                    yield f'printf(" {field}@%zu+%zu", offsetof({name}, {field}), sizeof((({name}*)0)->{field}));'
            yield 'puts("");'


def make_argument(parameter):
    if "(*)" in parameter.type or parameter.name in OPTIONAL_PARAMETERS | {"streaming"}:
        return "NULL"
    if parameter.pointee:
        return FIXTURES.get(parameter.pointee, "(void*)(double[256]){0}")
    return VALUE_FIXTURES.get(parameter.type, f"({parameter.type}){{0}}")


def generate_null_statements(function):
    """Yields a call for each required pointer, in which that one is null. A status must report it."""
    for nulled in function.parameters:
        if not nulled.pointee or nulled.name in OPTIONAL_PARAMETERS | {OPTIONAL_IN_FUNCTION.get(function.name)}:
            continue
        arguments = ["NULL" if parameter is nulled else make_argument(parameter) for parameter in function.parameters]
        call = f"{function.name}({', '.join(arguments)})"
        expected = "TZ_OK" if function.name.endswith("_destroy") else "TZ_ERROR_INVALID_ARGUMENT"
        yield f"CHECK_STATUS({call}, {expected});" if function.result_type == "tz_status" else f"{call};"


def run_c_statements(statements, compiler, library):
    """Compiles and runs a program, and returns its output."""
    source = '#include "support.h"\n#include <stdio.h>\nint main(void) {\n' + "\n".join(statements) + "\n}\n"
    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory, "program")
        command = [compiler, "-std=c99", f"-I{INCLUDE_DIRECTORY}", f"-I{TEST_DIRECTORY}", TEST_DIRECTORY / "support.c"]
        command += ["-xc", "-", "-xnone", library, f"-Wl,-rpath,{library.parent}", "-o", program]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.check_output([program], cwd=directory, text=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=lambda path: Path(path).resolve())
    parser.add_argument("--compiler", default="cc")
    parser.add_argument("--update", action="store_true")
    arguments = parser.parse_args()

    functions = sorted(parse_functions(), key=lambda function: function.name)
    core_functions = [function for function in functions if function.is_in_core_library]
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", "-j", arguments.library], text=True).split()
    if mismatched := set(symbols) ^ {function.name for function in core_functions}:
        sys.exit(f"declared or exported, but not both: {sorted(mismatched)}")

    null_statements = [statement for function in core_functions for statement in generate_null_statements(function)]
    statements = [FIXTURE_SETUP, *null_statements, *generate_layout_statements()]
    actual = [
        f"{function.result_type} {function.name}({', '.join(parameter.type for parameter in function.parameters)})"
        for function in functions
    ]
    actual += run_c_statements(statements, arguments.compiler, arguments.library).splitlines()
    pinned_path = TEST_DIRECTORY / "abi.txt"
    if arguments.update:
        pinned_path.write_text("\n".join(actual) + "\n")
    if differences := list(difflib.unified_diff(pinned_path.read_text().splitlines(), actual, "abi.txt", lineterm="", n=0)):
        sys.exit("\n".join(differences))
    print(f"{len(symbols)} exported functions, {len(null_statements)} null arguments")


if __name__ == "__main__":
    main()
