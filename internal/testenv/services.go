package testenv

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// servicesVariable names the folder of the servers' programs.
const servicesVariable = "FLOATCHAT_TEST_SERVICES"

// Service is a real server on loopback, started by a script of deploy/local. It is stopped when its test ends.
type Service struct {
	URL string

	tb     testing.TB
	script string
	folder string
	port   string
	// args follow the folder and the port, and variables the environment.
	args, variables []string
	ready           func(context.Context) bool
	process         *exec.Cmd
	exited          chan struct{}
}

// Postgres starts a server with an empty database.
func Postgres(tb testing.TB) *Service {
	tb.Helper()
	s := newService(tb, "postgres")
	s.URL = "postgres://floatchat@127.0.0.1:" + s.port + "/floatchat?sslmode=disable"
	s.ready = s.succeeds("pg_isready", "--dbname", s.URL)
	return s.Start()
}

// Redis starts an empty server.
func Redis(tb testing.TB) *Service {
	tb.Helper()
	s := newService(tb, "redis")
	s.URL = "redis://127.0.0.1:" + s.port
	s.ready = s.succeeds("redis-cli", "-e", "-u", s.URL, "ping")
	return s.Start()
}

// Trino starts one node, which takes about half a minute. The variables are those of its script.
func Trino(tb testing.TB, variables ...string) *Service {
	tb.Helper()
	return newTrino(tb, variables).Start()
}

// Worker starts another node of a Trino, with the same variables.
func (s *Service) Worker() *Service {
	s.tb.Helper()
	worker := newTrino(s.tb, s.variables)
	worker.folder, worker.args = s.folder, []string{s.port}
	return worker.Start()
}

func newTrino(tb testing.TB, variables []string) *Service {
	tb.Helper()
	s := newService(tb, "trino")
	// For small queries on few cores, the optimising compiler costs more than it gains.
	s.URL, s.variables = "http://127.0.0.1:"+s.port, append([]string{"JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseParallelGC"}, variables...)
	s.ready = func(ctx context.Context) bool {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://127.0.0.1:"+s.port+"/v1/info", nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		info, _ := io.ReadAll(response.Body)
		return strings.Contains(string(info), `"starting":false`)
	}
	return s
}

// S3 starts an object store with no bucket, whose one user has a key and a secret.
func S3(tb testing.TB, key, secret string) *Service {
	tb.Helper()
	s := newService(tb, "s3")
	s.port = freeRun(tb, 8)
	s.URL, s.variables = "http://127.0.0.1:"+s.port, []string{"AWS_ACCESS_KEY_ID=" + key, "AWS_SECRET_ACCESS_KEY=" + secret}
	s.ready = func(ctx context.Context) bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+s.port)
		return err == nil && conn.Close() == nil
	}
	return s.Start()
}

// freeRun returns the first of so many free ports in a row, from below those that the system hands out.
func freeRun(tb testing.TB, count int) string {
	for first, port := 20000, 20000; ; port++ {
		if listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:"+strconv.Itoa(port)); err != nil || listener.Close() != nil {
			first = port + 1
		} else if port-first+1 == count {
			return strconv.Itoa(first)
		}
	}
}

// Signal sends one to the server, as to freeze it.
func (s *Service) Signal(signal os.Signal) { _ = s.process.Process.Signal(signal) }

func newService(tb testing.TB, name string) *Service {
	tb.Helper()
	if os.Getenv(servicesVariable) == "" {
		Missing(tb, "%s is not set: .ci/install-services prints its value", servicesVariable)
	}
	// Not a TempDir, whose parent PostgreSQL could not enter as another user.
	folder, err := os.MkdirTemp("", "floatchat-"+name+"-")
	if err != nil {
		tb.Fatal(err)
	}
	s := &Service{tb: tb, script: filepath.Join(Root(tb), "deploy", "local", name), folder: folder, port: FreePort(tb)}
	tb.Cleanup(func() {
		s.Stop()
		_ = os.RemoveAll(folder)
	})
	return s
}

func (s *Service) succeeds(program string, args ...string) func(context.Context) bool {
	return func(ctx context.Context) bool {
		return exec.CommandContext(ctx, filepath.Join(os.Getenv(servicesVariable), program), args...).Run() == nil //nolint:gosec // The developer's own programs.
	}
}

// Start starts a server that is stopped, on its old port and with its old data, and waits until it answers.
func (s *Service) Start() *Service {
	s.tb.Helper()
	log, err := os.Create(filepath.Join(s.folder, "log-"+s.port))
	if err != nil {
		s.tb.Fatal(err)
	}
	defer log.Close()
	s.process = exec.Command(s.script, append([]string{s.folder, s.port}, s.args...)...) //nolint:gosec,noctx // The project's script, which Stop ends.
	s.process.Env = append(os.Environ(), fmt.Sprintf("PATH=%s:%s", os.Getenv(servicesVariable), os.Getenv("PATH")))
	s.process.Env = append(s.process.Env, s.variables...)
	s.process.Stdout, s.process.Stderr = log, log
	if err := s.process.Start(); err != nil {
		s.tb.Fatal(err)
	}
	process, exited := s.process, make(chan struct{})
	s.exited = exited
	go func() {
		_ = process.Wait()
		close(exited)
	}()
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	for !s.ready(ctx) {
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-exited:
		case <-ctx.Done():
		}
		printed, _ := os.ReadFile(log.Name())
		s.tb.Fatalf("%s did not start:\n%s", s.script, printed[max(0, len(printed)-4000):])
	}
	return s
}

// Stop ends the server as a crash would, with nothing finished or saved.
func (s *Service) Stop() {
	if s.process == nil || s.process.Process == nil {
		return
	}
	signal := syscall.SIGKILL
	if filepath.Base(s.script) == "postgres" {
		signal = syscall.SIGQUIT // Its immediate shutdown, which also ends its children.
	}
	_ = s.process.Process.Signal(signal)
	<-s.exited
	s.process = nil
}

// FreePort returns a port of loopback on which nothing listens.
func FreePort(tb testing.TB) string {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// Root returns the folder of the repository, within which tests run.
func Root(tb testing.TB) string {
	tb.Helper()
	folder, err := os.Getwd()
	for ; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if exists(filepath.Join(folder, "go.mod")) {
			return folder
		}
	}
	tb.Fatalf("the tests are not running within the repository: %v", err)
	return ""
}
