package config

// Providers are the paid sources of creators.
type Providers struct {
	Sample bool `yaml:"sample"`
}

// Validate returns the first mistake, starting with its key.
func (Providers) Validate() error { return nil }
