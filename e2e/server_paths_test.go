package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"sentinel/internal/record"
	"sentinel/internal/server"
)

func TestARunShowsNoPathOfTheServer(t *testing.T) {
	s := serve(newProject(t), 1)
	s.page("/form", `<label>Photo <input type=file></label>`)
	upload := s.upload("ca: x.txt, steps: [API_REQUEST: /ok/, ASSERT_STATUS: 200]")
	upload.Paths = append(upload.Paths, "b.case.yaml")
	upload.Files = append(upload.Files, server.UploadedFile{Path: "x.txt", Content: []byte("{}")}, server.UploadedFile{
		Path: "b.case.yaml", Content: []byte(cases(
			`name: b, steps: [Open /form, UI_UPLOAD: {target: Photo, files: [x.txt, x.txt]}, API_REQUEST: /ok/, ASSERT_STATUS: 404]`,
			`name: c, vars: {f: gone.txt}, steps: [Open /form, UI_UPLOAD: {target: Photo, files: "{{f}}"}, API_REQUEST: /ok/, ASSERT_STATUS: 404]`)),
	})
	run := s.await(s.queue(upload), record.Failed)
	s.must(os.CopyFS(filepath.Join(s.dir, "out"), os.DirFS(filepath.Join(s.data, "runs", run.Key))))
	s.showsNowhere(string(s.call("GET", s.of(run, "/instances"), nil, nil)), s.data)
}
