import graphlib

import grimp


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count. A circle raises an error that names its files."""
    graph = grimp.build_graph("planbench_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(graph.modules)
