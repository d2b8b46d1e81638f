name: Prepare a runner for the tests
description: What run.py sees to only on Linux, a large screen and the programs that check exports.

runs:
  using: composite
  steps:
    - if: runner.os == 'Windows'
      shell: powershell
      run: |
        Set-DisplayResolution -Width 1920 -Height 1080 -Force
        $tools = "$env:RUNNER_TEMP\tools"
        & "$env:CONDA\Scripts\conda.exe" create -yq -p $tools --override-channels -c conda-forge poppler
        if ($LASTEXITCODE) { exit 1 }
        Add-Content $env:GITHUB_PATH "$tools\Library\bin"
    - if: runner.os == 'macOS'
      shell: bash
      run: |
        brew install poppler
        swift - <<'SWIFT'
        import CoreGraphics
        let display = CGMainDisplayID()
        let modes = CGDisplayCopyAllDisplayModes(display, nil) as! [CGDisplayMode]
        var change: CGDisplayConfigRef?
        CGBeginDisplayConfiguration(&change)
        CGConfigureDisplayWithDisplayMode(change, display, modes.max { $0.width < $1.width }, nil)
        CGCompleteDisplayConfiguration(change, .forSession)
        SWIFT
