; Puts the app's folder on the user's PATH, so that `logitlab` can be typed, or takes it off.
; NSIS's strings are short, so a PATH that might not fit is left as it is.

!macro ChangePath HOW
  StrCpy $2 0  ; its length in bytes
  System::Call 'advapi32::RegGetValue(p 0x80000001, t "Environment", t "Path", i 0x1000FFFF, p 0, p 0, *i 0 r2) i.r4'
  IntOp $4 $4 & -3  ; 2 is no failure: there is no PATH yet
  StrLen $3 "$INSTDIR"
  IntOp $2 $2 / 2
  IntOp $2 $2 + $3
  IntOp $2 $2 + 8
  ${If} $4 == 0
  ${AndIf} $2 < ${NSIS_MAX_STRLEN}
  ${AndIfNot} ${ShellVarContextAll}
    ReadRegStr $2 HKCU Environment Path
    ${WordReplace} ";$2;" ";$INSTDIR;" ";" "+" $3
    StrCpy $3 $3 -1 1
    !if ${HOW} == add
      ${If} $3 != ""
        StrCpy $3 "$3;"
      ${EndIf}
      StrCpy $3 "$3$INSTDIR"
    !endif
    ${If} $3 == ""
      DeleteRegValue HKCU Environment Path
    ${ElseIf} $3 != $2
      WriteRegExpandStr HKCU Environment Path $3
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  ${EndIf}
!macroend
