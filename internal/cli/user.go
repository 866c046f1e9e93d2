package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"floatchat/internal/argo"
	"floatchat/internal/control"
	"floatchat/internal/conversation"
	"floatchat/internal/memory"
)

// These commands manage what is kept of the user. Each is one operation of the public API.

func (s *invocation) graphQL(command *cobra.Command, operation string, variables map[string]any, result any) error {
	return s.withClient(command.Context(), func(client control.Client) error {
		return client.GraphQL(command.Context(), operation, variables, result)
	})
}

// listCommand prints every page of a list, as columns or as JSON.
func listCommand[T any](s *invocation, command *cobra.Command, field string, header []string, row func(T) []string) *cobra.Command {
	format := addFormatFlag(command, "text", "json")
	command.Args = cobra.NoArgs
	command.RunE = func(command *cobra.Command, _ []string) error {
		items := []T{}
		for page := []T(nil); page == nil || len(page) > 0; items = append(items, page...) {
			page = []T{}
			if err := s.graphQL(command, "query($skip: Int!) { result: "+field+" }", map[string]any{"skip": len(items)}, &page); err != nil {
				return err
			}
		}
		if format.value == "json" {
			return json.NewEncoder(s.Stdout).Encode(items)
		}
		rows := [][]string{header}
		for _, item := range items {
			rows = append(rows, row(item))
		}
		printColumns(s.Stdout, rows)
		return nil
	}
	return command
}

const userErrors = "userErrors { code message suggestions }"

func (s *invocation) conversationsCommand() *cobra.Command {
	command := listCommand(s, &cobra.Command{Use: "conversations", Short: "List, rename or delete conversations"},
		"conversations(first: 200, skip: $skip) { id title createdAt updatedAt turnCount }", []string{"name", "last used", "turns", "title"},
		func(c conversation.Conversation) []string {
			return []string{c.ID, c.UpdatedAt.Format(time.DateTime), strconv.Itoa(c.TurnCount), c.Title}
		})
	command.AddCommand(&cobra.Command{
		Use: "rename NAME TITLE", Short: "Change a conversation's title", Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			return s.graphQL(command, "mutation($id: ID!, $title: String!) { result: renameConversation(id: $id, title: $title) { "+userErrors+" } }",
				map[string]any{"id": args[0], "title": args[1]}, new(any))
		},
	}, &cobra.Command{
		Use: "delete NAME", Short: "Delete a conversation", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.graphQL(command, "mutation($id: ID!) { result: deleteConversation(id: $id) { "+userErrors+" } }", map[string]any{"id": args[0]}, new(any))
		},
	})
	return command
}

func (s *invocation) memoryCommand() *cobra.Command {
	command := listCommand(s, &cobra.Command{Use: "memory", Short: "Show or clear the readings that FloatChat has learnt"},
		"memories(first: 200, skip: $skip) { kind key summary utility uses lastUsedAt }", []string{"question", "first read as", "uses"},
		func(e memory.Entry) []string { return []string{e.Key, e.Summary, strconv.Itoa(e.Uses)} })
	command.AddCommand(&cobra.Command{
		Use: "clear [QUESTION]", Short: "Forget one question's reading, or everything", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			variables := map[string]any{}
			if len(args) == 1 {
				variables["key"] = args[0]
			}
			var result struct{ Forgotten int }
			if err := s.graphQL(command, "mutation($key: String) { result: clearMemory(key: $key) { forgotten "+userErrors+" } }", variables, &result); err != nil {
				return err
			}
			fmt.Fprintln(s.Stdout, "Forgotten:", result.Forgotten)
			return nil
		},
	})
	return command
}

func (s *invocation) preferencesCommand() *cobra.Command {
	const read = "{ result: preferences { quality period regions excludeFloats } }"
	var p, changes conversation.Preferences
	command := &cobra.Command{Use: "preferences", Short: "Show or set what fills the gaps in a question", Args: cobra.NoArgs}
	format := addFormatFlag(command, "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := s.graphQL(command, read, nil, &p); err != nil {
			return err
		}
		if format.value == "json" {
			return json.NewEncoder(s.Stdout).Encode(p)
		}
		printColumns(s.Stdout, [][]string{
			{"quality", strings.ToLower(string(p.Quality))}, {"period", p.Period},
			{"regions", strings.Join(p.Regions, "; ")}, {"exclude-floats", strings.Join(p.ExcludeFloats, ", ")},
		})
		return nil
	}
	set := &cobra.Command{
		Use: "set", Short: "Change the preferences that are named; an empty value clears one", Args: cobra.NoArgs,
		Example: `  floatchat preferences set --region "Arabian Sea" --period "the last 5 years"
  floatchat preferences set --exclude-floats 2902203 --quality ""`,
	}
	flags := set.Flags()
	flags.StringVar((*string)(&changes.Quality), "quality", "", "standard, research or all")
	flags.StringVar(&changes.Period, "period", "", "the period, in `words`, of a question that names none")
	flags.StringArrayVar(&changes.Regions, "region", nil, "the `place` of a question that names none; repeat it to compare several")
	flags.StringSliceVar(&changes.ExcludeFloats, "exclude-floats", nil, "the `numbers` of floats to leave out, with commas")
	set.RunE = func(command *cobra.Command, _ []string) error {
		if err := s.graphQL(command, read, nil, &p); err != nil {
			return err
		}
		for name, apply := range map[string]func(){
			"quality":        func() { p.Quality = argo.Quality(strings.ToUpper(string(changes.Quality))) },
			"period":         func() { p.Period = changes.Period },
			"region":         func() { p.Regions = slices.DeleteFunc(changes.Regions, func(name string) bool { return name == "" }) },
			"exclude-floats": func() { p.ExcludeFloats = changes.ExcludeFloats },
		} {
			if flags.Changed(name) {
				apply()
			}
		}
		return s.graphQL(command, "mutation($input: PreferencesInput!) { result: setPreferences(input: $input) { "+userErrors+" } }", map[string]any{"input": p}, new(any))
	}
	command.AddCommand(set)
	return command
}
