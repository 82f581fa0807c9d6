package slack

// LosePatience makes every later wait fail at once.
func (s *Server) LosePatience() { s.patience = 0 }
