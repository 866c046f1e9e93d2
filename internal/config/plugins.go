package config

import (
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"floatchat/internal/fault"
)

// pluginPrefix starts the keys of plugins, which go on with a plugin's name and one of pluginSettings.
const pluginPrefix = "plugins."

var (
	pluginSettings = map[string]setting{
		"command": {isList: true}, "variables": {isList: true, check: checkVariables},
		"url": {check: CheckAddress}, "token_variable": {check: checkVariables},
	}
	pluginName    = regexp.MustCompile(`^[a-z][a-z0-9_]{0,23}$`)
	variableNames = regexp.MustCompile(`^[A-Z0-9_",\[\]]+$`)
)

// Plugin is another MCP server: a program to start, or else a URL.
type Plugin struct {
	Name string
	// Command runs in Folder, which is the configuration file's, and is given the environment's Variables.
	Command, Variables []string
	Folder             string
	// TokenVariable names the variable that holds the URL's bearer token.
	URL, TokenVariable string
}

func checkVariables(text string) error {
	if !variableNames.MatchString(text) {
		return errors.New("the name of an environment variable, in capitals, and not its value")
	}
	return nil
}

func pluginSetting(key Key) (name string, s setting, known bool) {
	rest, isPlugin := strings.CutPrefix(string(key), pluginPrefix)
	name, part, _ := strings.Cut(rest, ".")
	s, known = pluginSettings[part]
	return name, s, isPlugin && known
}

// Plugins returns those of the file, by name.
func (c *Config) Plugins() (plugins []Plugin) {
	folder, _ := filepath.Abs(filepath.Dir(c.Path))
	for _, key := range slices.Sorted(maps.Keys(c.values)) {
		name, _, known := pluginSetting(key)
		if !known || slices.ContainsFunc(plugins, func(p Plugin) bool { return p.Name == name }) {
			continue
		}
		get := func(part string) string { return c.Get(Key(pluginPrefix + name + "." + part)) }
		plugins = append(plugins, Plugin{
			Name: name, Command: listOf(get("command")), Variables: listOf(get("variables")), Folder: folder, URL: get("url"), TokenVariable: get("token_variable"),
		})
	}
	return plugins
}

// listOf reads a list, which is kept as JSON.
func listOf(text string) (items []string) {
	_ = json.Unmarshal([]byte(text), &items)
	return items
}

func (c *Config) checkPlugins() error {
	for _, p := range c.Plugins() {
		switch isProgram := len(p.Command) > 0; {
		case !pluginName.MatchString(p.Name):
			return fault.Invalid("%s: the plugin %.40q needs a name of up to 24 letters, digits and _, which starts with a letter.", c.Path, p.Name)
		case isProgram == (p.URL != ""):
			return fault.Invalid("%s: the plugin %s needs either a command or a url.", c.Path, p.Name)
		case isProgram && p.TokenVariable != "", !isProgram && len(p.Variables) > 0:
			return fault.Invalid("%s: in the plugin %s, variables go with a command, and token_variable with a url.", c.Path, p.Name)
		}
	}
	return nil
}
