; The Windows installer. bundling/installer.py defines APP, DIST and WORK.
;   /S         install without a window; the exit status is 0 only if it was installed
;   /AllUsers  for everyone on the computer, as an administrator
;   /D=FOLDER  where; it comes last, without quotes

Unicode true
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include "${WORK}\definitions.nsh"
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\LogitLab"
!define CLASSES "Software\Classes"
!define OPEN_WITH "${CLASSES}\Applications\LogitLab.exe"
!define OPEN '"$INSTDIR\LogitLab.exe" "%1"'
!define UNINSTALLER "$INSTDIR\Uninstall-LogitLab.exe"
!define UNCHOSEN "unchosen\LogitLab"

Name LogitLab
OutFile "${DIST}/LogitLab-Setup-${VERSION}.exe"
InstallDir "${UNCHOSEN}"  ; Browse adds its last part to the folder that is picked
BrandingText "LogitLab ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName LogitLab
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "LogitLab Setup"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"

!define MUI_ICON "${WORK}\${ICON}"
!define MUI_UNICON "${WORK}\${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\${PICTURE}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCrop  ; or with a tall font it covers the text
!define MUI_PAGE_CUSTOMFUNCTION_PRE SkipIfInstalled
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\LogitLab.exe"
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!include words.nsh
!include path.nsh

!macro Refuse WHY STATUS
  MessageBox MB_OK|MB_ICONSTOP "${WHY}" /SD IDOK
  SetErrorLevel ${STATUS}
  Quit
!macroend

!macro NeedAdministrator
  UserInfo::GetAccountType
  Pop $0
  ${If} $0 != Admin
    !insertmacro Refuse $(NeedsAdministrator) 5
  ${EndIf}
!macroend

; A program that is running cannot be written to. It is never ended: it may hold unsaved work.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    System::Call 'kernel32::CreateFile(t "$INSTDIR\${PROGRAM}", i 0x40000000, i 7, p 0, i 3, i 0, p 0) p.r0 ?e'
    Pop $1
    ${If} $0 P<> -1
      System::Call "kernel32::CloseHandle(p r0)"
      ${Break}
    ${ElseIf} $1 <> 32  ; anything but a sharing violation
      ${Break}
    ${ElseIfNot} ${Cmd} 'MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IsRunning)" /SD IDCANCEL IDRETRY'
      SetErrorLevel 32
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only by name, since the user may keep work in this folder.
!macro RemoveProgram
  !insertmacro WaitUntilClosed LogitLab.exe
  !insertmacro WaitUntilClosed LogitLab.com
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\LogitLab.exe"
  Delete "$INSTDIR\LogitLab.com"
  Delete "$INSTDIR\LogitLab.pkg"
  Delete "$INSTDIR\LICENCES.txt"
!macroend

!macro Register SUFFIX KIND NAME
  WriteRegStr SHCTX "${CLASSES}\${SUFFIX}" "" "${KIND}"
  WriteRegStr SHCTX "${CLASSES}\${KIND}" "" "${NAME}"
  WriteRegStr SHCTX "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\LogitLab.exe,0"
  WriteRegStr SHCTX "${CLASSES}\${KIND}\shell\open\command" "" '${OPEN}'
!macroend

!macro Unregister SUFFIX KIND NAME
  DeleteRegKey SHCTX "${CLASSES}\${SUFFIX}"
  DeleteRegKey SHCTX "${CLASSES}\${KIND}"
!macroend

; Under "Open with". A double click on a table still opens the spreadsheet.
!macro Offer SUFFIX
  WriteRegStr SHCTX "${OPEN_WITH}\SupportedTypes" "${SUFFIX}" ""
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; file types have changed
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763  ; version 1809, Qt's floor
  ${OrIfNot} ${RunningX64}
    !insertmacro Refuse $(NeedsNewerWindows) 10
  ${EndIf}
  SetRegView 64
  StrCpy $2 "$LOCALAPPDATA\Programs\LogitLab"
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /AllUsers $1
  ${IfNot} ${Errors}
    !insertmacro NeedAdministrator
    SetShellVarContext all
    StrCpy $2 "$PROGRAMFILES64\LogitLab"
  ${EndIf}
  ${If} $INSTDIR == "${UNCHOSEN}"
    System::Call "kernel32::GetCommandLine() t.r0"
    ClearErrors
    ${WordFind} $0 " /D=" "E+1}" $INSTDIR
    ${IfNot} ${Errors}  ; NSIS has dropped that folder as impossible
      !insertmacro Refuse $(CannotWrite) 5
    ${EndIf}
    ReadRegStr $INSTDIR SHCTX "${ENTRY}" InstallLocation
    ${IfNot} ${FileExists} "${UNINSTALLER}"
      StrCpy $INSTDIR $2
    ${EndIf}
  ${EndIf}
FunctionEnd

; An upgrade goes where the earlier version is.
Function SkipIfInstalled
  ${If} ${FileExists} "${UNINSTALLER}"
    GetDlgItem $0 $HWNDPARENT 1
    SendMessage $0 ${WM_SETTEXT} 0 "STR:$(^InstallBtn)"
    Abort
  ${EndIf}
FunctionEnd

Section
  ${If} ${FileExists} "$INSTDIR\_internal\*"  ; as every program that PyInstaller builds has
  ${AndIfNot} ${FileExists} "$INSTDIR\LogitLab.exe"
  ${AndIfNot} ${FileExists} "${UNINSTALLER}"
    !insertmacro Refuse $(FolderIsTaken) 183
  ${EndIf}
  !insertmacro RemoveProgram
  ClearErrors
  SetOutPath "$INSTDIR"
  WriteUninstaller "${UNINSTALLER}"
  ${If} ${Errors}
    !insertmacro Refuse $(CannotWrite) 5
  ${EndIf}
  File /r "${APP}\*"

  SetOutPath "$DOCUMENTS"  ; where the shortcut starts
  CreateShortcut "$SMPROGRAMS\LogitLab.lnk" "$INSTDIR\LogitLab.exe"
  !insertmacro ForEachFileType Register
  !insertmacro ForEachTableSuffix Offer
  WriteRegStr SHCTX "${OPEN_WITH}\shell\open\command" "" '${OPEN}'
  !insertmacro TellExplorer
  !insertmacro ChangePath add

  WriteRegStr SHCTX "${ENTRY}" DisplayName LogitLab
  WriteRegStr SHCTX "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${ENTRY}" DisplayIcon "$INSTDIR\LogitLab.exe"
  WriteRegStr SHCTX "${ENTRY}" Publisher LogitLab
  WriteRegStr SHCTX "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${ENTRY}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr SHCTX "${ENTRY}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD SHCTX "${ENTRY}" NoModify 1
  WriteRegDWORD SHCTX "${ENTRY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD SHCTX "${ENTRY}" EstimatedSize $0
SectionEnd

Function un.onInit
  SetRegView 64
  ReadRegStr $0 HKLM "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    !insertmacro NeedAdministrator
    SetShellVarContext all
  ${EndIf}
FunctionEnd

; Preferences, recovered work and work that was set aside are in the user's own folder, and stay.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR"
  !insertmacro ChangePath remove
  ReadRegStr $0 SHCTX "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR  ; or a later copy in another folder has taken these over
    Delete "$SMPROGRAMS\LogitLab.lnk"
    !insertmacro ForEachFileType Unregister
    DeleteRegKey SHCTX "${OPEN_WITH}"
    DeleteRegKey SHCTX "${ENTRY}"
    !insertmacro TellExplorer
  ${EndIf}
SectionEnd
