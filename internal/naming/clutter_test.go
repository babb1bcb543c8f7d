package naming

import "testing"

func TestClutter(t *testing.T) {
	t.Parallel()
	for want, names := range map[string][]string{
		skipCode:     {"input.cpp", "output.cpp", "sol/Main.JAVA", "lib.jar", "gen.py.gz", "Makefile", "Makefile.in", "config.h.in", "MANIFEST.in"},
		skipDocument: {"task.pdf", "marks.xlsx", "README", "docker-compose.yaml"},
		skipHidden:   {".DS_Store", "._1.in", ".git/a/1.in", ".git/", ".1.in.swp", ".#1.in"},
		skipMacOS:    {"__MACOSX/a/._1.in"},
		skipWindows:  {"1.in:Zone.Identifier", "1.in\uf03aZone.Identifier", "1.ans:Zone.Identifier:$DATA", "input.txt:com.dropbox.attrs"},
		skipBackup: {"1.in~", "1.in.bak", "1.ans.orig", "#1.in#", "1.in.~2~", "1.in.old", "tests.zip.bak",
			"1.in.bak2", "1.in_bak", "1.in-old", "1.in.swo", "1.in.copy", "1.in.mine"},
		skipTar:      {"PaxHeaders.12/1.in", "a/PaxHeader/1.in"},
		skipDownload: {"x.zip.part", "x.tar.gz.crdownload", "x.zip.download/x.zip", "1.in.part"},
		skipTestExtra: {"1.in.statement", "data/sample/1.ans.statement", "data/sample/1.in.download", "data/sample/1.interaction",
			"data/secret/1.files/input.txt"},
		skipSystem: {"@eaDir/1.in/SYNOINDEX_MEDIA_INFO", "t/#recycle/1.in", "$RECYCLE.BIN/S-1-5/$R1.in", "lost+found/", "System Volume Information/a",
			"#snapshot/GMT+01/1.in", "@Recycle/1.in", "~snapshot/1.in"},
		skipConflict: {"1 (Ann's conflicted copy 2026-03-01).in", "1 (conflicted copy 2026-03-01 093612).ans", "1.sync-conflict-20260301-093612-ABCDEFG.in",
			"1_conflict-20260301-093612.in", "1 (SFConflict ann 2026-03-01-09-36-12).in", "1_PC_Mar-01-0936-2026_Conflict.in", "t (Case Conflict)/1.in"},
		skipValidOutputs: {"data/valid_output/1.in", "p/data/valid_outputs/1.out"},
		skipToolTests:    {"files/tests/validator-tests/01", "p/files/tests/checker-tests/01.a"},
		skipBadTests:     {"data/bad/1.in", "p/Data/Bad/g/1.in"},
		skipInvalidTests: {"data/invalid_input/1.in", "data/invalid_outputs/1.in", "invalid_input/1.in", "secret/p/data/invalid_input/1.in"},
		"": {"notes.txt", "invalid_1.in", "v1.c/1.in", "v1.c/", "../1.in", "bad/1.in", "bad.in", "part/1.in", "1.part.in", "backup.in",
			"data/secret/invalid_moves/1.in", "data/secret/invalid_input/1.in", "data/secret/bad/1.in", "data/sample/g/data/bad/1.in",
			"conflict.in", "conflict/1.in", "1 (conflict).in", "recycled/1.in", "valid_output/1.txt", "data/secret/valid_output/1.in", "checker-tests/01", ".1.in.icloud",
			"gold.mine_1", "maze.old_rules", "1.in.part-1", "p/problem.yaml", "data/secret/testdata.yaml", "data/secret/1.yaml"},
	} {
		for _, name := range names {
			if got := (Rules{}).Clutter("", name); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

func TestFoldersAboveASourcePlaceItInItsPackage(t *testing.T) {
	t.Parallel()
	for above, want := range map[string]string{"p/data/": skipBadTests, "data/secret/": "", ".cache/tests/": ""} {
		if got := (Rules{}).Clutter(above, "bad/"); got != want {
			t.Errorf("%sbad/: got %q, want %q", above, got, want)
		}
	}
}
