package gazetteer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const maxMeaningLength = 500

// decodeVocabulary reads lines of phrase = "meaning", under [synonyms], under [definitions] or under neither.
// The two headings differ only for the reader.
func decodeVocabulary(text []byte) (map[string]string, error) {
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := located.Position()
			reason = fmt.Sprintf("line %d: %s", line, reason)
		}
		return nil, fmt.Errorf(`%s; write each phrase once, as "cyclone season" = "October to December"`, reason)
	}
	definitions := map[string]string{}
	for _, heading := range slices.Sorted(maps.Keys(document)) {
		table, isTable := document[heading].(map[string]any)
		switch {
		case !isTable:
			table = map[string]any{heading: document[heading]}
		case key(heading) != "synonyms" && key(heading) != "definitions":
			return nil, fmt.Errorf("the heading [%.40s] is neither [synonyms] nor [definitions]", heading)
		}
		for _, phrase := range slices.Sorted(maps.Keys(table)) {
			if err := define(definitions, key(phrase), table[phrase]); err != nil {
				return nil, err
			}
		}
	}
	return definitions, nil
}

func define(definitions map[string]string, phrase string, value any) error {
	if err := checkName(phrase); err != nil {
		return err
	}
	meaning, _ := value.(string)
	meaning = strings.Join(strings.Fields(meaning), " ")
	switch earlier, repeated := definitions[phrase]; {
	case meaning == "" || len([]rune(meaning)) > maxMeaningLength:
		return fmt.Errorf("the meaning of %q must be words in quotes, of at most %d characters", phrase, maxMeaningLength)
	case strings.ContainsRune(meaning, '\uFFFD'):
		return fmt.Errorf("the meaning of %q is not in UTF-8: save the file in that encoding", phrase)
	case repeated && earlier != meaning:
		return fmt.Errorf("%q has two meanings, %q and %q", phrase, earlier, meaning)
	}
	definitions[phrase] = meaning
	return nil
}
