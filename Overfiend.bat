@echo off
rem Double-click this to open Overfiend, or drop a dungeon on it.
setlocal
title Overfiend
if not exist "%~dp0packaging\run.py" goto not_unpacked

rem The first Python that suits is used. Failing that, one that does not can say why.
set "OVERFIEND_PYTHON="
set "OVERFIEND_SUITS="
pushd "%~dp0"
for %%P in ("py -3" "python" "python3") do call :try %%P
for %%V in (3.15 3.14 3.13 3.12 3.11) do call :try "py -%%V"
popd
if defined OVERFIEND_PYTHON goto run
goto no_python

rem Each is really run, because Windows has a "python" that only points at the Store.
:try
if defined OVERFIEND_SUITS exit /b 0
call %~1 packaging\systems.py <nul >nul 2>nul
if %errorlevel% equ 3 set "OVERFIEND_PYTHON=%~1"
if %errorlevel% neq 0 exit /b 0
set "OVERFIEND_PYTHON=%~1"
set "OVERFIEND_SUITS=yes"
exit /b 0

:no_python
echo Overfiend needs Python 3.11 to 3.15, and this computer does not have it.
echo.
echo  1. Get it from https://www.python.org/downloads/ and run the installer.
echo  2. Double-click Overfiend.bat again.
echo.
echo If typing "python" opens the Microsoft Store, that is only a shortcut that
echo comes with Windows. Python itself is not installed yet.
goto failed

:not_unpacked
echo The rest of Overfiend is not beside this file.
echo If it came as a zip file, right-click that, choose Extract All, and start it from there.
goto failed

:run
%OVERFIEND_PYTHON% "%~dp0packaging\run.py" %*
if %errorlevel% equ 0 exit /b 0

:failed
echo.
pause
exit /b 2
