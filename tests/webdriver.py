"""Firefox and WebKit, the iPhone's engine, through WebDriver. Each is one phone."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.programs import need

PATIENCE = 30
WIDTH, HEIGHT = 375, 600


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    # Only the table's own address resolves, and nothing goes through a proxy.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT})
        yield Phone(driver)


@contextmanager
def _screen():
    """A virtual display's name. WebKitGTK has no headless mode."""
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    program = need("WebKitWebDriver")
    with _screen() as display:
        service = webdriver.WebKitGTKService(program, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            # Its window goes no narrower than about 450 pixels.
            driver.set_window_size(WIDTH, HEIGHT + 100)
            yield Phone(driver)


class Phone:
    def __init__(self, driver):
        self.driver = driver
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        self._wait = WebDriverWait(driver, PATIENCE, 0.1, passing)

    def find(self, selector):
        return self._wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def tap(self, selector):
        def tapped(_):
            element = self.find(selector)
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self._wait.until(tapped, selector)

    def shows(self, words):
        self._wait.until(lambda _: words in self.find("#page").text, f"The page never says: {words}")
