// Command floatchat answers questions about the ocean from Argo float data.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"floatchat/frontend"
	"floatchat/internal/cli"
)

// version is set by make.
var version = "dev"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)   // A second signal ends the process at once.
	signal.Ignore(syscall.SIGPIPE) // A closed pipe must not kill a process that is working for others.
	program := cli.Program{
		Version: version, Open: open, Stores: stores{}, App: frontend.App(),
		Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(program.Run(ctx, os.Args[1:]))
}
