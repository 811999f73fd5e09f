package server

func (s *Server) routeRuns() {}
