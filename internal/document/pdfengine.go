package document

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"sentinel/internal/failure"
)

const pdfMemoryPages = 1 << 30 >> 16 // 1 GiB, in WebAssembly's pages

// pdfCompiled keeps PDFium's machine code, which takes seconds to make, for this process and, if it can, for later ones.
var pdfCompiled = sync.OnceValue(func() wazero.CompilationCache {
	if folder, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "sentinel", "pdfium")); err == nil {
			return cache
		}
	}
	return wazero.NewCompilationCache()
})

// pdfTurn lets one file in at a time, so that the bound on memory holds for the process.
var pdfTurn sync.Mutex

// startPDFium gives an engine that sees no file and stops when ctx ends.
func startPDFium(ctx context.Context) (pdfium.Pool, error) {
	runtime := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(pdfMemoryPages).
		WithCloseOnContextDone(true)
	config := webassembly.Config{
		Context: experimental.WithCompilationWorkers(ctx, 4), MaxTotal: 1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: runtime.WithCompilationCache(pdfCompiled()),
	}
	pool, err := webassembly.Init(config)
	if err != nil { // a cache that is full, read-only or spoilt only costs time
		config.RuntimeConfig = runtime
		return webassembly.Init(config)
	}
	return pool, nil
}

// loadPDF gives what is drawn on each page, and gives up on a page that takes longer than patience.
func loadPDF(data []byte, options Options, patience time.Duration) ([]*pdfPage, error) {
	pdfTurn.Lock()
	defer pdfTurn.Unlock()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	pool, err := startPDFium(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = pool.Close() }()
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	watchdog := time.AfterFunc(patience, stop)
	defer watchdog.Stop()
	pages, err := pdfPages(engine, data, options, func() { watchdog.Reset(patience) })
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return nil, failure.New(failure.Data, "encrypted", "the PDF is encrypted and needs a password", "PDF 已加密，需要密码").
			Try("Open it with the password, and save a copy that has none.", "请用密码打开，另存一份不带密码的副本。")
	case errors.Is(err, errPDFTooLarge), err != nil && ctx.Err() != nil:
		return nil, failure.New(failure.Data, "too_large",
			"page %d of the PDF is past the limits: it takes more than %v to read, or the text passes limits.unpacked",
			"PDF 第 %d 页超出限制：读取超过 %v，或文字量超过 limits.unpacked", len(pages)+1, patience).
			Try("Export only the pages that hold requirements.", "请只导出包含需求的页面。")
	case err != nil, len(pages) == 0:
		return nil, pdfDamaged()
	}
	return pages, nil
}

var errPDFTooLarge = errors.New("too large")

// pdfFault carries an engine's error up to pdfPages. Once one call has failed, every later one would.
type pdfFault struct{ error }

func pdfMust[T any](answer *T, err error) *T {
	if err != nil {
		panic(pdfFault{err})
	}
	return answer
}

// pdfPages returns the pages that it has read, even with an error.
func pdfPages(engine pdfium.Pdfium, data []byte, options Options, progress func()) (pages []*pdfPage, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case pdfFault:
			err = fault.error
		default:
			panic(fault)
		}
	}()
	const wordBytes = 100 // what a pdfWord takes
	file := pdfMust(engine.OpenDocument(&requests.OpenDocument{File: &data})).Document
	var held int64
	for index := range pdfMust(engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file})).PageCount {
		progress()
		loaded, err := engine.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: file, Index: index})
		if errors.Is(err, pdfiumerrors.ErrPage) {
			pages = append(pages, &pdfPage{number: index + 1, unread: pdfBrokenPage})
			continue
		}
		page := readPDFPage(engine, requests.Page{ByReference: &pdfMust(loaded, err).Page}, index+1)
		pdfMust(engine.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: loaded.Page}))
		if held += wordBytes * int64(1+len(page.words)+len(page.rules)); options.UnpackedBytes > 0 && held > options.UnpackedBytes {
			return pages, errPDFTooLarge
		}
		pages = append(pages, page)
	}
	return pages, nil
}
