package config

import (
	"cmp"

	"daren/internal/nox"
	"daren/internal/youtube"
)

// Providers are the sources of creators beyond the library.
type Providers struct {
	NoxInfluencer *nox.Config     `yaml:"noxinfluencer"`
	YouTube       *youtube.Config `yaml:"youtube"`
	Sample        bool            `yaml:"sample"`
}

// Validate returns the first mistake, starting with its key.
func (p Providers) Validate() error {
	return cmp.Or(block(nox.Name, p.NoxInfluencer), block(youtube.Name, p.YouTube))
}
