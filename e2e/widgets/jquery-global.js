// jQuery UI's files look for jQuery on the window.
import jQuery from "jquery";

window.jQuery = jQuery;
