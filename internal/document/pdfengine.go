package document

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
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
		return nil, passwordFault()
	case err != nil && ctx.Err() != nil:
		return nil, failure.New(failure.Data, "too_slow", "page %d takes more than %v to read", "第 %d 页的读取时间超过 %v", len(pages)+1, patience).
			Try("export the PDF without that page", "请去掉该页后重新导出 PDF")
	case err != nil && strings.Contains(err.Error(), "wasm error"): // how PDFium stops when it can have no more memory
		return nil, failure.New(failure.Data, "too_large", "page %d is damaged, or takes more than 1 GiB to read",
			"第 %d 页已损坏，或读取所需内存超过 1 GiB", len(pages)+1).Try("export the PDF without that page", "请去掉该页后重新导出 PDF")
	case err != nil:
		return nil, damaged(err)
	}
	return pages, nil
}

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
			return pages, failure.New(failure.Data, "too_large", "the PDF unpacks to more than %d bytes", "PDF 解压后超过 %d 字节", options.UnpackedBytes).
				Try("export fewer pages, or raise limits.unpacked", "请减少导出的页数，或调高 limits.unpacked")
		}
		pages = append(pages, page)
	}
	return pages, nil
}
