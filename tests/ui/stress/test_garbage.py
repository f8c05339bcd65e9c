"""Faults that only a long stress run showed."""

import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from designer.ui.app import collect_in_this_thread
from designer.ui.balance.lab import Lab
from designer.ui.generating.generate import GenerateDialog
from designer.ui.generating.surprise import SurpriseDialog
from designer.ui.inn.parties import Parties


def delete(thing):
    thing.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_garbage_is_collected_only_in_the_windows_thread(qtbot):
    owner, collectors = QObject(), []

    def litter():
        rubbish = QObject()
        rubbish.cycle = rubbish
        weakref.finalize(rubbish, lambda: collectors.append(threading.current_thread()))
        del rubbish
        for _ in range(2 * gc.get_threshold()[0]):
            cycle = []
            cycle.append(cycle)

    collect_in_this_thread(owner)
    try:
        (thread := threading.Thread(target=litter)).start()
        thread.join()
        qtbot.waitUntil(lambda: bool(collectors))
    finally:
        delete(owner)
        gc.enable()
    assert collectors == [threading.main_thread()]


@pytest.mark.parametrize("kind", [GenerateDialog, SurpriseDialog])
def test_a_generating_dialog_is_freed_when_it_is_shut(qapp, kind):
    lab = Lab(None)
    dialog = kind(None, lab, Parties(), "dungeoneer")
    alive = weakref.ref(dialog)
    dialog.reject()
    lab.close()
    lab.closed.result()
    delete(dialog)
    del dialog
    gc.collect()
    assert alive() is None
