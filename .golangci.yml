version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, nolintlint, unconvert, unparam]
  settings:
    errcheck:
      # These return their receiver, for chaining.
      exclude-functions: ["(*sentinel/internal/failure.Failure).With", "(*sentinel/internal/failure.Failure).Try"]
    # The layers of docs/architecture.md. Each rule names the packages that its own may not import.
    depguard:
      rules:
        values:
          files: ["!$test", "**/internal/{lang,failure,textfile,tree,guard,match,jsonquery,template,datafile,document,openapi,datastore}/*"]
          deny:
            - {pkg: sentinel/internal/sentence, desc: a later layer}
            - {pkg: sentinel/internal/testcase, desc: a later layer}
            - {pkg: sentinel/internal/requirement, desc: a later layer}
            - {pkg: sentinel/internal/sample, desc: a later layer}
            - {pkg: sentinel/internal/draft, desc: a later layer}
            - {pkg: sentinel/internal/reqcase, desc: a later layer}
            - {pkg: sentinel/internal/apicase, desc: a later layer}
            - {pkg: sentinel/internal/load, desc: a later layer}
        values-and-language:
          files: ["!$test", "**/internal/{lang,failure,textfile,tree,guard,match,jsonquery,template,datafile,document,openapi,datastore,sentence,testcase,requirement,sample,draft,reqcase,apicase,load}/*"]
          deny:
            - {pkg: sentinel/internal/record, desc: a later layer}
            - {pkg: sentinel/internal/quality, desc: a later layer}
            - {pkg: sentinel/internal/triage, desc: a later layer}
        verdicts-come-first:
          files: ["!$test", "**/internal/{record,chromium,browser,httpcall,engine}/*"]
          deny:
            - {pkg: sentinel/internal/quality, desc: what results mean has no say in them}
            - {pkg: sentinel/internal/triage, desc: what results mean has no say in them}
        only-the-engine-drives:
          files: ["!$test", "**/internal/**", "!**/internal/{browser,engine,cli}/*"]
          deny:
            - {pkg: sentinel/internal/browser, desc: every step goes through the engine}
            - {pkg: sentinel/internal/httpcall, desc: every step goes through the engine}
            - {pkg: sentinel/internal/chromium, desc: every step goes through the engine}
        only-the-driver-speaks-cdp:
          files: ["!$test", "**/internal/**", "!**/internal/{browser,chromium}/*"]
          deny:
            - {pkg: github.com/chromedp, desc: the protocol stays inside the browser driver}
        only-the-edge-wires:
          files: ["!$test", "**/internal/**", "!**/internal/{cli,settings,runner,prove,store,library,insight,dispatch,server,server/*,platform,remote}/*"]
          deny:
            - {pkg: sentinel/internal/engine, desc: a later layer}
            - {pkg: sentinel/internal/filelock, desc: the engine is given its locks}
            - {pkg: sentinel/internal/report, desc: reports read the record and nothing reads them}
            - {pkg: sentinel/internal/settings, desc: a later layer}
            - {pkg: sentinel/internal/runner, desc: a later layer}
            - {pkg: sentinel/internal/prove, desc: a later layer}
            - {pkg: sentinel/internal/store, desc: a later layer}
            - {pkg: sentinel/internal/vault, desc: a later layer}
        only-the-store-speaks-sql:
          files: ["!$test", "**/internal/**", "!**/internal/store/*"]
          deny:
            - {pkg: github.com/uptrace/bun, desc: queries are written once in the store}
        below-the-server:
          files: ["!$test", "**/internal/**", "!**/internal/{cli,dispatch,server,server/*,platform,remote}/*"]
          deny:
            - {pkg: sentinel/internal/library, desc: a later layer}
            - {pkg: sentinel/internal/insight, desc: a later layer}
            - {pkg: sentinel/internal/dispatch, desc: a later layer}
        below-the-commands:
          files: ["!$test", "**/internal/**", "!**/internal/{cli,server/*,platform,remote}/*"]
          deny:
            - {pkg: sentinel/internal/server, desc: a later layer}
            - {pkg: sentinel/internal/platform, desc: a later layer}
            - {pkg: sentinel/internal/remote, desc: a later layer}
            - {pkg: sentinel/internal/demo, desc: a later layer}
            - {pkg: sentinel/internal/cli, desc: a later layer}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
