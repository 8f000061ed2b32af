import dayjs from "dayjs";
import "dayjs/locale/ar";
import "dayjs/locale/de";
import "dayjs/locale/fr";
import "dayjs/locale/he";
import "dayjs/locale/ja";
import "dayjs/locale/ru";
import "dayjs/locale/th";
import { language } from "./explorer-app.js";

dayjs.locale(language);

export const toDayjs = (iso) => (iso ? dayjs(iso) : null);
export const toISO = (date) => (date && dayjs(date).isValid() ? dayjs(date).format("YYYY-MM-DD") : "");
