package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"floatchat/internal/assistant"
	"floatchat/internal/control"
	"floatchat/internal/fault"
)

// searchOpeners make a question of what follows the word "search": a question already, a description, or a profile.
var searchOpeners = []string{"", "profiles with ", "profiles ", "profiles like "}

func (s *invocation) searchCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "search TEXT", Short: "Find profiles by a description, or like another", Args: cobra.MinimumNArgs(1),
		Long: `Find profiles by a description, or like another. A place, a period and a number may come with either.
"floatchat docs search" finds passages in the documents.`,
		Example: `  floatchat search "warm, fresh surface water over a sharp thermocline"
  floatchat search "a deep mixed layer in the Arabian Sea in 2023"
  floatchat search "like cycle 12 of float 1902671"`,
	}
	now, delivery := addClockFlag(command), addDeliveryFlags(command)
	command.RunE = func(command *cobra.Command, words []string) error {
		ctx, text := command.Context(), strings.Join(words, " ")
		return s.withClient(ctx, func(client control.Client) error {
			s.client = &client
			for _, opener := range searchOpeners {
				request := assistant.Request{Question: opener + text, Now: now.Time, Explain: true}
				read, _, err := ask(ctx, client, request, nil)
				if err != nil {
					return err
				}
				if request.Explain = false; read.Intent != nil && read.Intent.Searches() {
					return s.answer(ctx, request, delivery)
				}
			}
			return fault.New(fault.QueryParseError, "That neither describes profiles in words that FloatChat knows, nor names one to compare with.").
				Suggest("floatchat tool run get_catalog --part traits", `floatchat ask 'profiles that look like "your own words"'`, "floatchat docs search TEXT")
		})
	}
	return command
}
