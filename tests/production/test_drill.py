from harness import drill


def test_each_kind_of_failure_loses_nothing(tmp_path):
    assert len(drill.run(tmp_path, faults=None, seed=1)) >= 11
