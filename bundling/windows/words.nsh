; The installer speaks the language of Windows, or else the first. NSIS has the words of its own pages.

!insertmacro MUI_LANGUAGE English
LangString IsRunning ${LANG_ENGLISH} "LogitLab is running. Save your work, close its windows, and choose Retry."
LangString FolderIsTaken ${LANG_ENGLISH} "Another program is in $INSTDIR. Install LogitLab in a folder of its own."
LangString CannotWrite ${LANG_ENGLISH} "You may not write to $INSTDIR. Install LogitLab in another folder."
LangString NeedsAdministrator ${LANG_ENGLISH} "Only an administrator can install or remove LogitLab for all users."
LangString NeedsNewerWindows ${LANG_ENGLISH} "LogitLab needs 64-bit Windows 10, version 1809, or later."

!insertmacro MUI_LANGUAGE SimpChinese
LangString IsRunning ${LANG_SIMPCHINESE} "LogitLab 正在运行。请保存您的工作并关闭它的所有窗口，然后点击“重试”。"
LangString FolderIsTaken ${LANG_SIMPCHINESE} "$INSTDIR 中已有其他程序。请将 LogitLab 安装到单独的文件夹。"
LangString CannotWrite ${LANG_SIMPCHINESE} "您没有写入 $INSTDIR 的权限。请将 LogitLab 安装到其他文件夹。"
LangString NeedsAdministrator ${LANG_SIMPCHINESE} "只有管理员才能为所有用户安装或卸载 LogitLab。"
LangString NeedsNewerWindows ${LANG_SIMPCHINESE} "LogitLab 需要 64 位 Windows 10（版本 1809）或更高版本。"

!insertmacro MUI_LANGUAGE Korean
LangString IsRunning ${LANG_KOREAN} "LogitLab이 실행 중입니다. 작업을 저장하고 창을 모두 닫은 뒤 [다시 시도]를 누르세요."
LangString FolderIsTaken ${LANG_KOREAN} "$INSTDIR 폴더에 다른 프로그램이 있습니다. LogitLab을 별도의 폴더에 설치하세요."
LangString CannotWrite ${LANG_KOREAN} "$INSTDIR 폴더에 쓸 권한이 없습니다. LogitLab을 다른 폴더에 설치하세요."
LangString NeedsAdministrator ${LANG_KOREAN} "모든 사용자용 LogitLab은 관리자만 설치하거나 제거할 수 있습니다."
LangString NeedsNewerWindows ${LANG_KOREAN} "LogitLab에는 64비트 Windows 10 버전 1809 이상이 필요합니다."
