package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"floatchat/internal/testenv"
)

func (f folder) finish(command *exec.Cmd, status int, input string) string {
	f.Helper()
	command.Stdin = strings.NewReader(input)
	out, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		f.Errorf("%q: exit %d, want %d\n%s", command.Args[1:], command.ProcessState.ExitCode(), status, out)
	}
	return string(out)
}

// piped gives lines to the prompt.
func (f folder) piped(status int, lines string) string { return f.finish(f.command(), status, lines) }

// remotely runs a command with --server in place of --data.
func (s site) remotely(status int, input string, args ...string) string {
	command := s.command(args...)
	command.Args = append(command.Args[:len(command.Args)-2], "--server", s.url)
	return s.finish(command, status, input)
}

// screen is a terminal of its own, in tmux.
type screen struct {
	folder
	socket string
}

func (f folder) screen(work string, variables ...string) screen {
	testenv.Program(f, "tmux")
	sockets, err := os.MkdirTemp("", "tmux") // A test's own folder can be too long for a socket.
	f.must(err)
	s, program := screen{f, filepath.Join(sockets, "s")}, f.command()
	line := shellquote.Join(append(append(append([]string{"env"}, program.Env...), variables...), program.Args...)...)
	s.tmux("new-session", "-d", "-x", "100", "-y", "300", "-c", work, "sh", "-c", line+"; echo status $?; read _")
	f.Cleanup(func() {
		s.tmux("kill-server")
		os.RemoveAll(sockets)
	})
	s.await("ocean>")
	return s
}

func (s screen) tmux(args ...string) string {
	s.Helper()
	out, err := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", s.socket}, args...)...).CombinedOutput() //nolint:noctx // It also runs after the test.
	if err != nil {
		s.Fatalf("tmux %s: %v: %s", args, err, out)
	}
	return string(out)
}

// await returns the screen, with its colours, once it shows the texts in their order.
func (s screen) await(texts ...string) (shown string) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		shown = s.tmux("capture-pane", "-p", "-e", "-J")
		rest, found := shown, true
		for i := 0; i < len(texts) && found; i++ {
			_, rest, found = strings.Cut(rest, texts[i])
		}
		if found {
			return shown
		}
	}
	s.Fatalf("the screen never showed %q:\n%s", texts, strings.TrimSpace(shown))
	return ""
}

// enter types a line, and waits for the texts and the next prompt.
func (s screen) enter(line string, texts ...string) string {
	s.Helper()
	s.tmux("send-keys", "-l", line+"\r")
	return s.await(append(append([]string{line}, texts...), "ocean>")...)
}

func TestThePromptInATerminal(t *testing.T) {
	site, work := withThreeProfiles(t, ""), t.TempDir()
	state := "XDG_STATE_HOME=" + t.TempDir()
	s := site.screen(work, state)
	raw := filepath.Join(work, "raw")
	s.tmux("pipe-pane", "cat > "+shellquote.Join(raw))
	if shown := s.enter("temperature profile in the Arabian Sea", "\x1b[36m", "Depth [m]", "└──", "depth [m]"); strings.Contains(shown, "Read as") {
		t.Error("a stage was left on the screen")
	}
	s.enter("SST in the Arabian Sea in January 2023", "21.00 °C")
	s.enter("and in March?", "27.00 °C")
	s.enter("temperature in the gulf", "type its number")
	s.enter("2", "No located profile")
	s.enter("/status", "3 from 1 float")
	s.enter("/tools", "heatwave_map")
	s.enter(`/tools get_coverage --by year`, "2023")
	s.enter("/model", "No language model")
	s.enter("/model sk-pasted", "INVALID_INPUT")
	s.enter("/help", "/mhw")
	s.enter("/server http://127.0.0.1:1", "cannot be reached")
	s.enter("/server "+site.url, "Questions go to "+site.url)
	s.enter("/status --format json", `"server":`)
	s.enter("/server local", "the data folder")

	site.run(0, "ingest", "--position", "43.6N,9.1E", filepath.Join(testenv.Data(t), "sst", "med_sst.csv"))
	s.enter("/mhw series Ligurian Sea 2022", "Hobday", "Wrote heatwave-series.png")
	s.enter("/mhw map Ligurian Sea 2022 sea.svg", "Wrote sea.svg")
	for file, start := range map[string]string{"heatwave-series.png": "PNG", "sea.svg": "<svg", "raw": "Read as: "} {
		content, _ := os.ReadFile(filepath.Join(work, file))
		s.expect(string(content), start)
	}

	s.tmux("send-keys", "oxygen in the Ara", "Tab")
	s.await("ocean> oxygen in the Arabian Sea")
	s.tmux("send-keys", "C-c")
	s.await("^C", "ocean>")
	s.tmux("send-keys", "/ex", "Tab", "Enter")
	s.await("status 0")

	plain := site.screen(work, state, "NO_COLOR=1")
	plain.tmux("send-keys", "C-r", "temperature prof")
	plain.await("temperature profile in the Arabian Sea")
	plain.tmux("send-keys", "Enter")
	if strings.Contains(plain.await("└──", "ocean>"), "\x1b[3") {
		t.Error("NO_COLOR left a colour")
	}
	plain.tmux("send-keys", "C-d")
	plain.await("status 0")
	if history, _ := os.ReadFile(filepath.Join(strings.TrimPrefix(state, "XDG_STATE_HOME="), "floatchat", "history")); strings.Contains(string(history), "sk-pasted") {
		t.Error("the history holds what may be a key")
	}
}

func TestPipesAndOneLiners(t *testing.T) {
	s := withThreeProfiles(t, "")
	out := s.piped(0, "\ufeffSST in January 2023\r\n\r\nand in March?\r\n")
	if s.expect(out, "27.00 °C"); strings.ContainsAny(out, "\x1b\r") || strings.Contains(out, "ocean>") {
		t.Errorf("a pipe got a terminal's output: %q", out)
	}
	s.expect(s.piped(1, "/whales\nhow many profiles?\n"), "3 profiles")
	s.refuses(2, "Did you mean", "aks")
	s.expect(s.out("chat", "SST in March 2023"), "27.00 °C")
	s.expect(s.out("search", "warm surface water in the Arabian Sea"), "2023-03-20")
	s.refuses(1, "docs search", "search", "how deep is the sea")

	s.expect(s.out("tool", "list", "--tools", "cache", "--format", "json"), `"name":"cache_lookup"`)
	s.expect(s.out("tool", "run", "query_profiles", "--box", "-10, 10,70,20", "--months", "1,2", "--variables", "temperature", "--start=2023-01-10"), "  22  ")
	s.expect(s.out("tool", "run", "analyze", "--intent", countProfiles, "--format", "json"), `"success":true`)
	s.expect(s.out("tool", "run", "anomalies", "--help"), "--near latitude,longitude,radiusKm")
	s.refuses(2, "west,south,east,north", "tool", "run", "query_profiles", "--box", "1,2")
	s.refuses(2, "unknown flag: --colour", "tool", "run", "health", "--colour", "blue")
	s.refuses(2, "has one already", "tool", "run", "mixed_layer", "--region", "Red Sea", "--region", "Arabian Sea")
	s.refuses(2, `Tasmania stands for {"near":`, "tool", "run", "heatwave_map", "--region", "tasmania")
	s.refuses(2, "either", "tool", "run", "described_profiles", "--description", "warm surface water", "--traits", "cold_surface")
	s.expect(s.out("tool", "run", "query_measurements", "--cycle", "999"), "No row matches")
	s.refuses(2, "in quotes", "tool", "run", "mixed_layer", "--region", "Arabian", "Sea")
	s.refuses(2, "question", "tool", "run", "ask")
	s.refuses(1, "no tool", "tool", "run", "../../graphql")
	for typed, want := range map[string]string{"mix": "mixed_layer\t", "mixed_layer --cri": "--criterion\t", "mixed_layer --criterion t": "temperature\n"} {
		command := s.command()
		command.Args = append([]string{command.Path, "__complete", "tool", "run", "--data", s.dir}, strings.Fields(typed)...)
		s.expect(s.finish(command, 0, ""), want)
	}
}

func TestARemoteServer(t *testing.T) {
	s, picture := withThreeProfiles(t, ""), filepath.Join(t.TempDir(), "a.png")
	s.expect(s.remotely(0, "", "ask", "SST in March 2023"), "27.00 °C")
	s.expect(s.remotely(0, "SST in January 2023\nand in March?"), "27.00 °C")
	s.expect(s.remotely(0, "", "tool", "run", "chart", "--question", "monthly SST", "--plot", picture), "Wrote")
	s.expect(s.remotely(0, "", "ask", "--format", "csv", "--content", "levels", "temperature profiles"), "1900001")
	for _, command := range [][]string{{"serve"}, {"restore", picture}, {"backup", picture + ".zip"}, {"ingest", files(t, "1900002", 1)[0]}} {
		s.expect(s.remotely(2, "", command...), "needs the data folder")
	}
	if status, _ := s.fetch("POST", "/ingest", strings.NewReader("{}")); status < 400 {
		t.Errorf("a private route gave %d", status)
	}
	s.must(s.stop(syscall.SIGTERM))
	if out := s.remotely(1, "", "ask", "SST"); strings.Count(out, "\n") != 1 || !strings.Contains(out, "cannot be reached") {
		t.Errorf("a server that is down gives %q", out)
	}
}
