package server

// Patterns returns the pattern of every route.
func Patterns() (patterns []string) {
	for _, r := range new(handlers).routes() {
		patterns = append(patterns, r.Pattern)
	}
	return patterns
}
