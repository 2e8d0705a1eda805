import grimp
import networkx


def test_no_modules_import_each_other():
    graph = grimp.build_graph("bot", "engine", "models", "data", cache_dir=None)
    imports = networkx.DiGraph(
        {m: graph.find_modules_directly_imported_by(m) for m in graph.modules}
    )
    assert [each for each in networkx.strongly_connected_components(imports) if len(each) > 1] == []
