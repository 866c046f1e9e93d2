package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"floatchat/internal/control"
	"floatchat/internal/embedding"
	"floatchat/internal/jobs"
	"floatchat/internal/knowledge"
	"floatchat/internal/phrase"
)

// documentChanges is also the JSON output of an ingest or a removal.
type documentChanges struct {
	Changes []knowledge.Change `json:"changes"`
	DryRun  bool               `json:"dryRun"`
}

func (d documentChanges) print(s *invocation, format *choiceFlag) {
	if format.value == "json" {
		_ = json.NewEncoder(s.Stdout).Encode(d)
		return
	}
	var rows [][]string
	for _, change := range d.Changes {
		place := ""
		if change.DocumentID != "" {
			place = change.Collection + " " + change.DocumentID
		}
		rows = append(rows, []string{lower(change.Outcome), change.File, phrase.Join(place, change.Reason)})
	}
	if printColumns(s.Stdout, rows); d.DryRun {
		fmt.Fprintln(s.Stdout, "This was a dry run, so nothing was stored.")
	}
}

func (s *invocation) ingestDocumentsCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "ingest PATH...", Short: "Add Markdown, OpenAPI specs and YAML with front matter, or folders of them", Args: cobra.MinimumNArgs(1),
		Long: `Add Markdown, OpenAPI specs, and YAML with front matter followed by content or a spec.

  upsert     adds new documents and replaces changed ones
  insert     only adds new ones
  overwrite  is upsert, and also removes every other document of the files' collections
  dry-run    says what upsert would do

A damaged file is named with its cause; the rest still load, nothing is removed, and the exit status is then 1.`,
		Example: "  floatchat docs ingest odb/docs odb/specs\n  floatchat docs ingest --mode overwrite --collection cruises notes/",
	}
	format := addFormatFlag(command, "text", "json")
	mode := addChoiceFlag(command, "mode", "what to do about documents that are there already: ", "upsert", "upsert", "insert", "overwrite", "dry-run")
	collection := command.Flags().String("collection", "", "the `name` of the collection, in place of the one that each file's front matter gives")
	command.RunE = func(command *cobra.Command, roots []string) error {
		files, err := knowledge.Collect(roots)
		if err != nil {
			return err
		}
		in := knowledge.Ingestion{Files: files, Collection: *collection, Mode: knowledge.Mode(strings.ToUpper(strings.ReplaceAll(mode.value, "-", "_")))}
		result := documentChanges{DryRun: in.Mode == knowledge.DryRun}
		var status struct{ Embeddings embedding.Status }
		err = s.withClient(command.Context(), func(client control.Client) error {
			if result.Changes, err = client.IngestDocuments(command.Context(), in); err != nil {
				return err
			}
			result.print(s, format)
			return client.GraphQL(command.Context(), "{ result: knowledge { "+embeddingFields+" } }", nil, &status)
		})
		switch {
		case err != nil || result.DryRun:
		case status.Embeddings.Available:
			err = s.embedDocuments(command.Context())
		default:
			printLines(s.Stderr, "", status.Embeddings.Note)
		}
		if err == nil && slices.ContainsFunc(result.Changes, func(c knowledge.Change) bool { return c.Outcome == knowledge.Failed }) {
			if in.Mode == knowledge.Overwrite {
				fmt.Fprintln(s.Stderr, "A file failed, so no document was removed.")
			}
			return errReported
		}
		return err
	}
	return command
}

func (s *invocation) embedDocuments(ctx context.Context) error {
	job, err := s.runJob(ctx, jobs.Embed, struct{}{}, nil)
	if err == nil {
		fmt.Fprintf(s.Stderr, "Every document is embedded. New texts: %s.\n", phrase.Whole(job.Progress.Done))
	}
	return err
}
