version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocheckcompilerdirectives
    - nolintlint
    - revive
    - unconvert
  settings:
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unused-parameter
        - name: var-naming
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
