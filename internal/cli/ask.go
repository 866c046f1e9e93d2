package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/control"
	"floatchat/internal/geo"
	"floatchat/internal/host"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
)

// formatFlag is the value of --format.
type formatFlag struct {
	value   string
	allowed []string
}

func (f *formatFlag) Set(text string) error {
	if f.value = strings.ToLower(text); !slices.Contains(f.allowed, f.value) {
		return fmt.Errorf("it is one of %s", strings.Join(f.allowed, ", "))
	}
	return nil
}

func (f *formatFlag) String() string { return f.value }

func (*formatFlag) Type() string { return "format" }

func addFormatFlag(command *cobra.Command, allowed ...string) *formatFlag {
	format := &formatFlag{value: allowed[0], allowed: allowed}
	command.Flags().Var(format, "format", "one of "+strings.Join(allowed, ", "))
	return format
}

// pointFlag is the value of --here.
type pointFlag struct{ point **geo.Point }

func (p pointFlag) Set(text string) error {
	*p.point = &geo.Point{}
	if _, err := fmt.Sscanf(strings.ReplaceAll(text, " ", "")+";", "%f,%f;", &(*p.point).Latitude, &(*p.point).Longitude); err != nil {
		return fmt.Errorf("it is a latitude and a longitude, as 15.4,73.8: %w", err)
	}
	return nil
}

func (pointFlag) String() string { return "" }

func (pointFlag) Type() string { return "lat,lon" }

func (s *invocation) askCommand() *cobra.Command {
	var request assistant.Request
	command := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Answer a question in plain language",
		Long: `Answer a question in English, Chinese or Hindi from the loaded Argo data.

The text format gives the answer, the start of its table and what it assumed.
JSON gives the whole Answer, whatever its status. CSV streams every row of the table.`,
		Example: `  floatchat ask "how warm was the Arabian Sea last month"
  floatchat ask --format csv "monthly mean salinity at 100 m in the Bay of Bengal in 2023"
  floatchat ask --conversation work "mean SST in the Arabian Sea in 2023"
  floatchat ask --conversation work "and the Bay of Bengal?"`,
		Args: cobra.MinimumNArgs(1),
	}
	now, format := addClockFlag(command), addFormatFlag(command, "text", "json", "csv")
	command.Flags().StringVar(&request.ConversationID, "conversation", "", "start or continue the conversation of this `name`, so that follow-ups work")
	command.Flags().IntVar(&request.Pick, "pick", 0, "run the interpretation with this `number` of an unclear question, and remember it")
	command.Flags().Var(pointFlag{&request.Here}, "here", "the point that “here” and “near me” mean")
	command.RunE = func(command *cobra.Command, words []string) error {
		// The process that holds the folder may have another environment, so this one's model goes with the request.
		models, err := llm.FromEnv(s.Getenv)
		if err != nil {
			return err
		}
		if models.Provider != "" || models.Model != "" {
			provider := cmp.Or(models.Provider, llm.Providers[0])
			request.Model = llm.Choice{Provider: provider, Model: models.Model, APIKey: models.Keys[provider]}
		}
		request.Question, request.Now = strings.Join(words, " "), now.Time
		return s.answer(command.Context(), request, format.value)
	}
	return command
}

func (s *invocation) queryCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "query INTENT_JSON",
		Short: "Answer an Intent: the typed query that a question becomes",
		Long: `Answer an Intent, given as JSON, or read from standard input when it is "-".

Every answer in JSON has its Intent under "intent", ready to be changed and run again.`,
		Example: `  floatchat query '{"subject": "PROFILES", "statistic": "COUNT"}'
  floatchat query --format csv '{"subject": "PROFILES", "variables": ["TEMPERATURE"], "depths": [{"min": 100, "max": 100}]}'`,
		Args: cobra.ExactArgs(1),
	}
	now, format := addClockFlag(command), addFormatFlag(command, "text", "json", "csv")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		text := []byte(args[0])
		if args[0] == "-" {
			if text, err = io.ReadAll(io.LimitReader(s.Stdin, intent.MaxJSONBytes+1)); err != nil {
				return err
			}
		}
		in, err := intent.Decode(text)
		if err != nil {
			return err
		}
		return s.answer(command.Context(), assistant.Request{Intent: &in, Now: now.Time}, format.value)
	}
	return command
}

func (s *invocation) answer(ctx context.Context, request assistant.Request, format string) error {
	var csv io.Writer
	if format == "csv" {
		csv = s.Stdout
	}
	return s.withFolder(ctx, func(_ *host.Folder, client control.Client) error {
		encoded, err := client.Ask(ctx, request, csv)
		if err != nil {
			return err
		}
		if format == "json" {
			fmt.Fprintf(s.Stdout, "%s\n", encoded)
			return nil
		}
		var result answer.Answer
		if err := json.Unmarshal(encoded, &result); err != nil {
			return err
		}
		if format == "text" {
			printAnswer(s.Stdout, &result)
			return nil
		}
		// CSV has no room for caveats, and they must not go unseen.
		printCaveats(s.Stderr, &result)
		if result.Table == nil {
			return errReported
		}
		return nil
	})
}
