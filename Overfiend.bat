@echo off
rem Double-click this to open Overfiend, or drop a dungeon on it.
setlocal
title Overfiend
if not exist "%~dp0packaging\run.py" goto not_unpacked

rem The first Python that suits is used. Failing that, any Python can say what is wrong.
set "OVERFIEND_PYTHON="
pushd "%~dp0"
for %%P in ("py -3" "python" "python3") do call :try %%P packaging\systems.py
for %%V in (3.15 3.14 3.13 3.12 3.11) do call :try "py -%%V" packaging\systems.py
for %%P in ("py -3" "python" "python3") do call :try %%P --version
popd
if defined OVERFIEND_PYTHON goto run
goto no_python

rem Each is really run, because Windows has a "python" that only points at the Store.
:try
if defined OVERFIEND_PYTHON exit /b 0
call %~1 %2 <nul >nul 2>nul
if %errorlevel% equ 0 set "OVERFIEND_PYTHON=%~1"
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
