package server

func (s *Server) routeLibrary() {}
