package cli

import (
	"github.com/spf13/cobra"

	"floatchat/internal/bridge"
	"floatchat/internal/control"
	"floatchat/internal/mcp"
	"floatchat/internal/tool"
	"floatchat/internal/user"
)

func addGroupsFlag(command *cobra.Command) *string {
	return command.Flags().String("tools", "", "keep to these `groups`, between commas: "+tool.GroupNames())
}

func (s *invocation) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "mcp", Short: "Serve the tools to an AI assistant, over standard input and output", Args: cobra.NoArgs,
		Long: `Serve the tools by the Model Context Protocol, over standard input and output, until the input ends.
An assistant starts this command itself. "floatchat serve" has the same tools at /mcp, over HTTP and WebSocket.`,
		Example: `  floatchat mcp
  floatchat mcp --tools structured,visualization`,
	}
	now, groups := addClockFlag(command), addGroupsFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		choice, err := tool.Choose(*groups)
		if err != nil {
			return err
		}
		return s.withClient(command.Context(), func(client control.Client) error {
			// An assistant that gets itself blocked must not block its user's terminal.
			assistant := client.For(control.Visitor{Caller: bridge.Caller{ID: "assistant"}, User: user.Local, Now: now.Time})
			return mcp.ServeStreams(command.Context(), assistant, choice, s.Version, s.Stdin, s.Stdout)
		})
	}
	return command
}
