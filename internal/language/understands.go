package language

import "time"

// Understands reports whether every word of a text is read as a part of a question about data, with no free text left in it.
func (p *Parser) Understands(text string) bool {
	result := p.Parse(text, Context{Now: time.Now()})
	in := result.Intent
	return result.Outcome == Understood && in.ChartStyle == nil && (in.Similar == nil || in.Similar.Description == "")
}
