import os

from caribcheck.core.workspace import CORPUS, POOL, RAW, STATE, WORK, Workspace


def get_mode(path):
    return path.stat().st_mode & 0o777


def test_private_directories_become_owner_only_and_public_ones_stay_readable(tmp_path):
    public_names, private_names = (
        (".git", ".dvc", "storage/public", CORPUS),
        (RAW, POOL, "storage/private", ".dvc/cache"),
    )
    for name in (*public_names, *private_names, "dvc.yaml", "params.yaml"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name).chmod(0o755)
    workspace = Workspace.open(tmp_path)
    assert {get_mode(workspace / name) for name in (*private_names, WORK, STATE, "models", "reports")} == {0o700}
    assert {get_mode(workspace / name) for name in public_names} == {0o755}

    (workspace / RAW).chmod(0o750)
    with workspace.acquire_lock():
        (workspace / POOL).chmod(0o777)
    assert (get_mode(workspace / RAW), get_mode(workspace / POOL)) == (0o750, 0o700)


def test_new_private_directories_keep_the_group_access_of_the_umask(tmp_path):
    previous_umask = os.umask(0o007)
    try:
        Workspace(tmp_path).restrict_private_dirs()
    finally:
        os.umask(previous_umask)
    assert get_mode(tmp_path / "models") == 0o770
