// Runs while a page with a lab is still being read, so that Python starts beside its layout and not after it.
import { pagePython } from "./python.js";

pagePython();
