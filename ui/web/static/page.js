// The page's entry point. Listeners sit on the document, because the server redraws the rest.
import "./actions.js";
import "./citations.js";
import "./comparing.js";
import "./copying.js";
import "./following.js";
import "./preferences.js";
import "./typing.js";
