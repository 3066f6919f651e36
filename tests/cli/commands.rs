//! The real binary, end to end.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use crate::binary::{output, run, run_in, start};

const THREE: &str = "8 1 6\n3 5 7\n4 9 2\n";

#[test]
fn results_go_to_standard_output() {
    let worksheet = "3 . 1\n. . .\n. . .";
    for (arguments, input, expected) in [
        ("3", "", THREE),
        ("generate 4 --rows 2-3", "", " 5 11 10  8\n 9  7  6 12\n"),
        ("3 --method yang-hui --format csv", "", "4,9,2\n3,5,7\n8,1,6\n"),
        ("3 --start -1 --step -2 --format json", "", "[[-15,-1,-11],[-5,-9,-13],[-7,-17,-3]]\n"),
        ("3 --sum 0 --format plain --rows 1", "", "3 -4 1\n"),
        ("cell 4000000001 1 2000000001", "", "1\n"),
        ("locate 4000000001 16000000008000000001", "", "4000000001 2000000001\n"),
        ("--format csv 1", "", "1\n"),
        ("cell 6 1 2 --method lux", "", "29\n"),
        ("locate 3 36 --method multiplicative", "", "3 2\n"),
        ("convert --transform rotate-90", THREE, "4 3 8\n9 5 1\n2 7 6\n"),
        ("convert - --frenicle --format tsv", THREE, "2\t7\t6\n9\t5\t1\n4\t3\t8\n"),
        (
            "convert --order 2 --format plain",
            "-1 2 3 4\n18446744073709551615 0 0 0",
            "-1 2\n3 4\n\n18446744073709551615 0\n0 0\n",
        ),
        (
            "classify",
            THREE,
            "order 3: normal, distinct, semimagic, magic, associative, self-complementary\n",
        ),
        ("classify --json", "1 1\n1 2", "{\"order\":2,\"properties\":[]}\n"),
        ("solve --seed 1", "8 1 .\n. . .\n. . .", THREE),
        ("solve --values any --sum 0 --format plain", worksheet, "3 -4 1\n-2 0 2\n-1 4 -3\n"),
        ("solve --pool -4..3,4 --seed 1 --format plain", worksheet, "3 -4 1\n-2 0 2\n-1 4 -3\n"),
        ("solve --count", "8 . .\n. . .\n. . .", "2\n"),
        ("count 4", "", "880\n"),
        ("count 5 --require pandiagonal --require associative", "", "16\n"),
        ("convert --transform Transpose --format CSV", "1 2\n3 4", "1,3\n2,4\n"),
        ("solve --values ANY --blank p,q", "8 1 6\n3 p q\n4 9 2", THREE),
        ("list 3", "", "2 7 6\n9 5 1\n4 3 8\n"),
    ] {
        assert_eq!(output(arguments, input), expected, "{arguments}");
    }
    assert_eq!(output("list 4 --require associative --format plain", "").split("\n\n").count(), 48);
    assert!(output("3 --format svg --path", "").contains("<polyline"));
    assert!(output("--help", "").contains("Examples:"));
}

#[test]
fn each_method_gives_its_kind() {
    for kind in [
        "pandiagonal",
        "most-perfect",
        "concentric",
        "bimagic",
        "multiplicative",
        "heterosquare",
        "antimagic",
    ] {
        assert!(output("classify", &output(&format!("8 --method {kind}"), "")).contains(kind));
    }
}

#[test]
fn verify_shows_margins_or_json() {
    let wrong = "8 1 6\n3 5 9\n4 9 2";
    let table = "   |  8   1   6 | 15\n   |  3   5   9 | 17*\n   |  4   9   2 | 15\n---+------------+---\n15 | 15  15  17*| 15\n\
        row 2 sums to 17, expected 15\ncolumn 3 sums to 17, expected 15\nchanging row 2, column 3 to 7 would fix it\n";
    assert_eq!(run("verify --values any", wrong), (1, table.into(), String::new()));
    let json = r#"{"order":3,"passed":true,"row_sums":[15,15,15],"column_sums":[15,15,15],"diagonal_sums":[15,15],"defects":[],"normal":true}"#;
    assert_eq!(output("verify --json", &[THREE; 2].join("\n")), format!("{json}\n{json}\n"));
    let (status, out, _) = run(
        "verify --json --values any --sum -1",
        &"18446744073709551615 18446744073709551615\n".repeat(2),
    );
    assert!(status == 1 && out.contains("\"diagonal_sums\":[36893488147419103230,"));
}

#[test]
fn the_exit_status_tells_what_went_wrong() {
    let blank = |n: usize| (". ".repeat(n) + "\n").repeat(n);
    for (arguments, input, expected, cause) in [
        ("solve --values normal", "1 . .\n. . .\n. . .", 1, "impossible"),
        ("solve --values any", "12 . .\n. 15 .\n. . .", 3, "row 1, column 2"),
        ("solve --time-limit 0", &blank(9), 3, "gave up"),
        ("solve --count --time-limit 0", &blank(5), 3, "gave up"),
        ("solve --values normal", "20 . .\n. . .\n. . .", 2, "outside 1 to 9"),
        ("solve --require franklin", &blank(8), 2, "does not imply magic"),
        ("solve --time-limit -1", "", 2, "seconds"),
        ("solve --pool 1..99999999999", "", 2, "at most"),
        ("2", "", 2, "no normal magic square of order 2"),
        ("5 --rows 4-6", "", 2, "no row 6"),
        ("5 --rows 0-1", "", 2, "counted from 1"),
        ("3 --sum 100", "", 2, "99 or 102"),
        ("4 --method antimagic --start 2", "", 2, "magic by addition"),
        ("3 --path", "", 2, "--format svg"),
        ("cell 3 0 1", "", 2, "from 1 to 3"),
        ("locate 3 10", "", 2, "not in this square"),
        ("verify", "8 1 6\n3 5", 2, "line"),
        ("verify", "-1 2\n3 .", 2, "line 2, cell 2"),
        ("verify no-such-file", "", 2, "cannot read no-such-file"),
        ("3 -o no-such-folder/out", "", 2, "cannot write"),
        ("3 -o no-such-folder/out", "", 2, "in the folder no-such-folder"),
        ("list 4 --format svg", "", 2, "one square"),
        ("solve --values normal --sum 30", &blank(3), 1, "cannot give that sum"),
        ("puzzle 4 --clues 2 --time-limit 0.05", "", 3, "gave up"),
        ("count 6", "", 2, "too many"),
    ] {
        let (status, out, errors) = run(arguments, input);
        assert!(
            status == expected && out.is_empty() && errors.contains(cause),
            "{arguments}: {status} {errors}"
        );
    }
}

#[test]
fn a_picked_seed_is_reported_and_repeats_the_run() {
    for command in ["random 6", "puzzle 4 --clues 7 --solution"] {
        let (_, out, errors) = run(command, "");
        let seed = errors.strip_prefix("seed: ").unwrap().trim();
        assert_eq!(output(&format!("{command} --seed {seed}"), ""), out);
    }
    let both = output("puzzle 5 --seed 3 --solution", "");
    let (puzzle, solution) = both.split_once("\n\n").unwrap();
    assert_eq!(
        [output("solve --count", puzzle), output("solve --seed 9", puzzle)],
        ["1\n", solution]
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in ["60000 --format plain", "4000000001", "list 5"] {
        let mut child = start(Path::new("."), arguments);
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}");
    }
}

#[test]
fn a_failed_run_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("out"));
    fs::write(&file, THREE).unwrap();
    for (arguments, input) in [
        ("2", ""),
        ("3 --rows 1-9", ""),
        ("list 4 --format svg", ""),
        ("solve", "1 . .\n. . .\n. . ."),
    ] {
        assert_ne!(run_in(folder, &format!("{arguments} -o out"), input).0, 0);
        assert_eq!(fs::read_to_string(&file).unwrap(), THREE);
    }
    assert_eq!(
        run_in(folder, "convert out --format json -o out", ""),
        (0, String::new(), String::new())
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "[[8,1,6],[3,5,7],[4,9,2]]\n");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_nothing_behind() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(folder.path()).unwrap().map(Result::unwrap);
    // A shell's background jobs ignore INT, and pass that on to all that they start.
    let probe = Command::new("sh").args(["-c", "kill -INT $$"]).status().unwrap();
    let interrupt = if probe.signal().is_some() { ("", "INT", 2) } else { ("", "INT TERM", 15) };
    // The signals are sent in turn, and the last is the one that is not ignored.
    for (ignored, signals, last) in
        [interrupt, ("", "TERM", 15), ("", "ALRM", 14), ("trap '' HUP;", "HUP TERM", 15)]
    {
        let script = format!("{ignored} exec \"$0\" list 5 -o out");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_magic-square")]);
        let mut child = command.current_dir(folder.path()).spawn().unwrap();
        while !files().any(|file| file.metadata().unwrap().len() > 0) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let kill = format!("for s in {signals}; do kill -$s {}; done", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let signal = child.wait().unwrap().signal().unwrap();
        assert!(signal == last && files().count() == 0, "{signals}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn links_modes_and_devices_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real", &link).unwrap();
    assert_eq!(run_in(folder.path(), "3 -o link", "").0, 0);
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap() == THREE);
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&real, PermissionsExt::from_mode(0o4750)).unwrap();
    assert_eq!(run_in(folder.path(), "3 -o real", "").0, 0);
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o7777, 0o750);

    let script = "{ echo a; \"$0\" 1 -o /dev/stdout; \"$0\" 1 -o /dev/fd/3 3>&1; } >> real; \"$0\" -h > /dev/full";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_magic-square")]).current_dir(folder.path());
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&real).unwrap(), format!("{THREE}a\n1\n1\n"));

    symlink("loop", folder.path().join("loop")).unwrap();
    assert!(run_in(folder.path(), "3 -o loop", "").2.contains("form a loop"));
    assert!(folder.path().join("loop").is_symlink());

    let (status, _, errors) = run("3 -o /dev/full", "");
    assert!(status == 2 && errors.contains("cannot write /dev/full"));
}
