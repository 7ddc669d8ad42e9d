import subprocess
import sys


def test_the_rules_need_only_the_standard_library_and_no_solver():
    program = """if True:
        import sys
        before = set(sys.modules)
        from parlour import fields, icecream
        import parlour.fields.game, parlour.icecream.game
        fields.deal(level=9, seed=7), fields.journey(9), icecream.Rules.for_level("hard").codes()
        print(*set(sys.modules) - before)
    """
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"parlour"}
    assert [name for name in loaded if ".solver" in name or ".coach" in name] == []
